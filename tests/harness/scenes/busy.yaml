# One of everything that a pass can meet.
version: 1
spacing: 0.05
tank: {min: [0, 0, 0], max: [1.2, 0.4, 0.8]}
fluid:
  - box: {min: [0, 0, 0], max: [0.9, 0.4, 0.3]}
solids:
  - {name: pier, cylinder: {from: [0.7, 0.2, 0], to: [0.7, 0.2, 0.6], radius: 0.06}}
  - {name: buoy, sphere: {center: [0.45, 0.2, 0.33], radius: 0.1}, density: 500}
  - name: paddle
    box: {min: [0.95, 0, 0], max: [1.01, 0.3, 0.4]}
    motion: {sway: [0.05, 0, 0], period: 1}
  - {name: ramp, mesh: {file: wedge.obj}, position: [0.12, 0.2, 0], rotation: [0, 0, 20]}
emitters:
  - {position: [1.1, 0.2, 0.6], direction: [0, 0, -1], radius: 0.05, rate: 0.01}
drains:
  - box: {min: [0, 0, 0], max: [0.1, 0.1, 0.1]}
probes:
  - {name: P, pressure: [0.4, 0, 0.05]}
  - {name: F, force: pier}
