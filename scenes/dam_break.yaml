# A column of water collapses along a tank.
version: 1
spacing: 0.02
duration: 1.35
solver: {method: wcsph}
tank: {min: [0, 0, 0], max: [1.6, 0.6, 0.8]}
fluid:
  - box: {min: [0, 0, 0], max: [0.4, 0.6, 0.6]}
