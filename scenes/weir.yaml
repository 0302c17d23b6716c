# A river backs up behind a sharp weir, and falls freely over it.
version: 1
dimensions: 2
spacing: 0.008
duration: 7
tank: {min: [0, 0], max: [1.4, 0.44]}
fluid:
  - fill: {from: [0.5, 0.1], level: 0.24}
solids:
  - {name: weir, box: {min: [1, 0], max: [1.016, 0.24]}}
inlets:
  - {face: min_x, rate: 0.06, level: 0.32}
outlets:
  - {face: max_x}
absorbers:
  - box: {min: [0, 0], max: [0.5, 0.44]}
probes:
  - {name: level, level: [0.6]}
  - {name: discharge, flow: {min: [1.008, 0.24], max: [1.008, 0.44]}}
