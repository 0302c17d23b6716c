# A mesh from a file floats in a tank that a table rocks.
version: 1
spacing: 0.0125
duration: 3
tank:
  min: [-0.35, -0.15, 0]
  max: [0.35, 0.15, 0.35]
  motion: {table: roll.csv, pivot: [0, 0, 0]}
fluid:
  - box: {min: [-0.35, -0.15, 0], max: [0.35, 0.15, 0.125]}
solids:
  - name: boat
    mesh: {file: boat.obj, scale: 0.001}
    position: [0, 0, 0.1]
    rotation: [0, 0, 15]
    density: 300
probes:
  - {name: boat, position: boat}
