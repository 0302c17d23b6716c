# Two columns of paint, yellow and blue, fall towards each other and mix.
version: 1
spacing: 0.01
duration: 1.3
tank: {min: [0, 0, 0], max: [0.8, 0.5, 0.36]}
material: {opacity: 0.7, foam: 0}
fluid:
  - {box: {min: [0, 0, 0], max: [0.24, 0.32, 0.2]}, color: "#ffd21e"}
  - {box: {min: [0.56, 0.18, 0], max: [0.8, 0.5, 0.2]}, color: "#1e82e6"}
camera: {position: [0.62, -0.75, 0.85], target: [0.4, 0.23, 0.06], fov: 32}
output: {particles: false}
