# The dam break that `spume bench` times; choose its size with --set particles=N.
version: 1
spacing: 0.0113 # 99,799 particles; 0.024 gives 10,417, and 0.00524 about a million
duration: 1
solver: {method: wcsph}
tank: {min: [0, 0, 0], max: [1.6, 0.6, 0.8]}
fluid:
  - box: {min: [0, 0, 0], max: [0.4, 0.6, 0.6]}
