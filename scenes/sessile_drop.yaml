# A drop settles on a floor, flattened by its weight and held together by surface tension, in 2D.
version: 1
dimensions: 2
spacing: 0.00025
duration: 0.6
tank: {min: [-0.012, 0], max: [0.012, 0.008]}
material: {viscosity: 1.0e-4, surface_tension: 0.0728}
solver: {method: wcsph}
fluid:
  - box: {min: [-0.005, 0], max: [0.005, 0.005]}
output: {fps: 50}
