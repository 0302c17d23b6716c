# A ball of water is thrown into a shallow pool, and raises a crown of spray.
version: 1
spacing: 0.01
duration: 1
tank: {min: [0, 0, 0], max: [1, 1, 1]}
solver: {method: dfsph, adaptive_radius: true}
fluid:
  - box: {min: [0, 0, 0], max: [1, 1, 0.07]}
  - sphere: {center: [0.5, 0.5, 0.3], radius: 0.15}
    velocity: [0, 0, -3]
