# Cold honey is poured over a ball and heaps up on a plate.
version: 1
spacing: 0.003
duration: 3
tank: {min: [0, 0, 0], max: [0.2, 0.2, 0.18], walls: no-slip}
material: {density: 1420, viscosity: 0.03, color: [0.95, 0.6, 0.08], opacity: 0.25}
solver: {method: dfsph}
solids:
  - name: ball
    sphere: {center: [0.1, 0.1, 0.025], radius: 0.025}
emitters:
  - {position: [0.105, 0.1, 0.17], direction: [0, 0, -1], radius: 0.012, rate: 3.0e-4}
