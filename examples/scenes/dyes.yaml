# A paddle stirs two dyes, yellow and blue, which wind into a spiral and mix.
version: 1
spacing: 0.0025
duration: 1.1
solver: {method: dfsph}
tank: {min: [-0.09, -0.07, 0], max: [0.09, 0.07, 0.035], walls: free-slip, visible: false}
material: {viscosity: 1.5e-4, opacity: 0.22}
fluid:
  - {box: {min: [-0.09, -0.07, 0], max: [0, 0.07, 0.0125]}, color: "#ffd21e"}
  - {box: {min: [0, -0.07, 0], max: [0.09, 0.07, 0.0125]}, color: "#1e82e6"}
solids:
  - name: paddle
    box: {min: [-0.004, -0.03, 0], max: [0.004, 0.03, 0.022]}
    motion: {spin: [0, 0, 540]}
    color: [0.95, 0.95, 0.95]
camera: {position: [0.06, -0.24, 0.24], target: [0.004, -0.012, 0.002], fov: 24}
output: {particles: false}
