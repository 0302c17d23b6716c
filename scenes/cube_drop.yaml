# Surface tension turns a weightless cube of liquid into a sphere.
version: 1
spacing: 0.001
duration: 0.6
gravity: [0, 0, 0]
tank: {min: [-0.016, -0.016, -0.016], max: [0.016, 0.016, 0.016]}
material: {viscosity: 3.0e-5, surface_tension: 0.0728}
solver: {method: wcsph}
fluid:
  - box: {min: [-0.008, -0.008, -0.008], max: [0.008, 0.008, 0.008]}
probes:
  - {name: centre, pressure: [0, 0, 0]}
output: {fps: 50}
