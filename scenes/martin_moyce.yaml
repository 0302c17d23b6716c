# Martin and Moyce's 1952 experiment, in 2D: a column twice as tall as it is wide collapses.
version: 1
dimensions: 2
spacing: 0.002286 # 25 across the column
duration: 0.2
tank: {min: [0, 0], max: [0.4, 0.15]}
solver: {method: wcsph}
fluid:
  - box: {min: [0, 0], max: [0.05715, 0.1143]}
output: {fps: 100}
