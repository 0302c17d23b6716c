# A paddle stirs two paints, yellow and blue, which wind into a spiral and mix.
version: 1
spacing: 0.0025
duration: 2.4
solver: {method: dfsph}
tank: {min: [-0.09, -0.07, 0], max: [0.09, 0.07, 0.035]}
material: {viscosity: 1.0e-4, opacity: 0.7}
fluid:
  - {box: {min: [-0.09, -0.07, 0], max: [0, 0.07, 0.015]}, color: "#ffd21e"}
  - {box: {min: [0, -0.07, 0], max: [0.09, 0.07, 0.015]}, color: "#1e82e6"}
solids:
  - name: paddle
    box: {min: [-0.004, -0.022, 0], max: [0.004, 0.022, 0.028]}
    motion: {spin: [0, 0, 400]}
    color: [0.95, 0.95, 0.95]
camera: {position: [0.07, -0.22, 0.3], target: [0, -0.004, 0.008], fov: 25}
output: {particles: false}
