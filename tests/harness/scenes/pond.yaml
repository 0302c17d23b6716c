# A small scene with everything that has state.
version: 1
spacing: 0.04
gravity: [0.25, 0, -9.81]
tank: {min: [0, 0, 0], max: [0.64, 0.2, 0.48]}
fluid:
  - box: {min: [0, 0, 0], max: [0.4, 0.2, 0.2]}
solids:
  - {name: buoy, sphere: {center: [0.2, 0.1, 0.24], radius: 0.07}, density: 500}
emitters:
  - {position: [0.52, 0.1, 0.4], direction: [0, 0, -1], radius: 0.05, rate: 0.012}
drains:
  - box: {min: [0, 0, 0], max: [0.04, 0.2, 0.04]}
probes:
  - {name: P, pressure: [0.2, 0.1, 0]}
