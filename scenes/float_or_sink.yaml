# Three blocks of one size, in 2D: cork rides high, oak floats low, and stone sinks.
version: 1
dimensions: 2
spacing: 0.0125
duration: 4
tank: {min: [0, 0], max: [0.9, 0.45]}
fluid:
  - box: {min: [0, 0], max: [0.9, 0.25]}
solids:
  - {name: cork, box: {min: [0.1, 0.2], max: [0.25, 0.3]}, density: 250, color: "#e0b070"}
  - {name: oak, box: {min: [0.375, 0.2], max: [0.525, 0.3]}, density: 750, color: "#8f5a2e"}
  - {name: stone, box: {min: [0.65, 0.2], max: [0.8, 0.3]}, density: 2600, color: "#70747c"}
probes:
  - {name: cork, position: cork}
  - {name: oak, position: oak}
  - {name: stone, position: stone}
