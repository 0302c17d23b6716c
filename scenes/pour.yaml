# A tap pours into a cup, which fills and overflows.
version: 1
spacing: 0.004
duration: 1.6
solver: {method: dfsph}
tank: {min: [-0.14, -0.11, 0], max: [0.14, 0.11, 0.22]}
solids:
  - name: cup
    lathe:
      profile: [[0, 0], [0.042, 0], [0.06, 0.09], [0.053, 0.09], [0.036, 0.008], [0, 0.008]]
    color: [0.93, 0.9, 0.84]
emitters:
  - {position: [-0.05, 0, 0.19], direction: [1, 0, -2], radius: 0.014, rate: 0.0005}
probes:
  - {name: depth, height: [0.02, 0]}
  - {name: load, force: cup}
camera: {position: [0.12, -0.36, 0.3], target: [0, 0, 0.075]}
