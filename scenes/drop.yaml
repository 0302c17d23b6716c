# Surface tension rounds a weightless rectangle into a ringing drop of 1 cm radius, in 2D.
version: 1
dimensions: 2
spacing: 0.0004
duration: 1
gravity: [0, 0]
tank: {min: [-0.02, -0.02], max: [0.02, 0.02]}
material: {viscosity: 3.0e-5, surface_tension: 0.0728}
solver: {method: wcsph}
fluid:
  - box: {min: [-0.01, -0.008], max: [0.01, 0.008]}
probes:
  - {name: centre, pressure: [0, 0]}
output: {fps: 100}
