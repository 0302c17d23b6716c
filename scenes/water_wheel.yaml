# A wheel turns at a set speed under a spout, and a drain takes the water away.
version: 1
spacing: 0.015
duration: 3
solver: {method: dfsph}
tank: {min: [0, 0, 0], max: [1.2, 0.36, 0.99]}
fluid:
  - box: {min: [0, 0, 0], max: [1.2, 0.36, 0.15]}
solids:
  - name: hub
    cylinder: {from: [0.6, 0.06, 0.39], to: [0.6, 0.3, 0.39], radius: 0.12}
    motion: {spin: [0, 120, 0]}
    color: [0.42, 0.3, 0.2]
  - &blades
    box: {min: [0.3, 0.075, 0.378], max: [0.9, 0.285, 0.402]}
    motion: {spin: [0, 120, 0]}
    color: [0.68, 0.5, 0.3]
  - {<<: *blades, rotation: [0, 45, 0]}
  - {<<: *blades, rotation: [0, 90, 0]}
  - {<<: *blades, rotation: [0, 135, 0]}
emitters:
  - {position: [0.45, 0.18, 0.88], direction: [3, 0, -1], radius: 0.045, rate: 0.008}
drains:
  - box: {min: [0, 0, 0.15], max: [0.06, 0.36, 0.4]}
probes:
  - {name: level, height: [1.1, 0.18]}
camera: {position: [0.95, -1.55, 1.1], target: [0.6, 0.18, 0.42]}
