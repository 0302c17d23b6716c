# A current passes a round pier, heaps up before it, and leaves a wake.
version: 1
spacing: 0.015
duration: 4
tank: {min: [0, 0, 0], max: [1.5, 0.6, 0.3]}
fluid:
  - {box: {min: [0, 0, 0], max: [1.5, 0.6, 0.15]}, velocity: [0.6, 0, 0]}
solids:
  - {name: pier, cylinder: {from: [0.55, 0.3, 0], to: [0.55, 0.3, 0.28], radius: 0.06}}
inlets:
  - {face: min_x, velocity: 0.6, level: 0.15}
outlets:
  - {face: max_x, level: 0.15}
probes:
  - {name: drag, force: pier}
  - {name: before, level: [0.46, 0.3]}
  - {name: behind, level: [0.66, 0.3]}
  - {name: discharge, flow: {min: [1.2, 0, 0], max: [1.2, 0.6, 0.3]}}
camera: {position: [0.3, -0.9, 0.85], target: [0.7, 0.3, 0.02]}
