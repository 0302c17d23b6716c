# Water at rest over a block and a ball, with probes that should read what hydrostatics says.
version: 1
spacing: 0.02
duration: 2
tank: {min: [0, 0, 0], max: [0.6, 0.3, 0.4]}
solver: {method: wcsph}
fluid:
  - box: {min: [0, 0, 0], max: [0.6, 0.3, 0.3]}
solids:
  - name: block
    box: {min: [0.1, 0.1, 0.08], max: [0.2, 0.2, 0.18]}
  - name: ball
    sphere: {center: [0.44, 0.15, 0.14], radius: 0.07}
probes:
  - {name: floor, pressure: [0.3, 0.15, 0]}
  - {name: wall, pressure: [0, 0.15, 0.15]}
  - {name: corner, pressure: [0, 0, 0]}
  - {name: inside, pressure: [0.3, 0.15, 0.15]}
  - {name: dry, pressure: [0, 0.15, 0.35]}
  - {name: depth, height: [0.3, 0.15]}
  - {name: block, force: block}
  - {name: ball, force: ball}
output: {fps: 10}
