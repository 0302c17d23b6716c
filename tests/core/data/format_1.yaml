# The scene of format_1.spume and format_2.spume. None may change: every release must open them.
version: 1
dimensions: 2
spacing: 0.04
duration: 0.3
solver: {method: dfsph}
tank: {min: [0, 0], max: [1.2, 0.8], motion: {spin: 10, pivot: [0.6, 0]}}
fluid:
  - box: {min: [0, 0], max: [0.9, 0.3]}
solids:
  - {name: buoy, box: {min: [0.4, 0.25], max: [0.6, 0.35]}, rotation: 15, density: 400}
  - {name: disc, sphere: {center: [0.75, 0.1], radius: 0.06}}
emitters:
  - {position: [1.1, 0.6], direction: [0, -1], radius: 0.04, rate: 0.08}
drains:
  - box: {min: [0, 0], max: [0.06, 0.06]}
probes:
  - {name: H, height: [0.2]}
  - {name: B, position: buoy}
