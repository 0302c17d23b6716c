# Two weightless slabs of oil slide past each other, and viscosity spreads the shear, in 2D.
version: 1
dimensions: 2
spacing: 0.005
duration: 0.5
gravity: [0, 0]
tank: {min: [-0.4, -0.1], max: [0.4, 0.1], walls: free-slip}
material: {density: 960, viscosity: 1.0e-3}
solver: {method: wcsph, artificial_viscosity: 0}
fluid:
  - {box: {min: [-0.3, 0], max: [0.3, 0.1]}, velocity: [0.05, 0]}
  - {box: {min: [-0.3, -0.1], max: [0.3, 0]}, velocity: [-0.05, 0]}
output: {fps: 10}
