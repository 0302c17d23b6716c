# Water that starts higher on one side sloshes in its first mode, in 2D.
version: 1
dimensions: 2
spacing: 0.02
duration: 5
tank: {min: [0, 0], max: [1, 0.7]}
solver: {method: wcsph}
fluid:
  - box: {min: [0, 0], max: [0.4, 0.52]}
  - box: {min: [0.4, 0], max: [0.6, 0.5]}
  - box: {min: [0.6, 0], max: [1, 0.48]}
probes:
  - {name: left, height: [0.1]}
  - {name: right, height: [0.9]}
