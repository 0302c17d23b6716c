# Open and joined sides, joints and tables.
version: 1
spacing: 0.05
tank:
  min: [0, 0, 0]
  max: [1.2, 0.35, 0.6]
  periodic: [y]
  acceleration: {table: "time,ax,ay\n0,0,0\n0.2,-1,2\n"}
fluid:
  - {box: {min: [0, 0, 0], max: [1.2, 0.35, 0.2]}, velocity: [0.8, 0.5, 0]}
solids:
  - name: flap
    box: {min: [0.4, 0.05, 0.05], max: [0.48, 0.25, 0.3]}
    density: 400
    hinge: {point: [0.44, 0, 0.05], axis: [0, 1, 0], stiffness: 5, limits: [-30, 30]}
  - name: float
    sphere: {center: [0.75, 0.02, 0.22], radius: 0.08}
    mass: 1
    slide: {axis: [0, 0, 1], damping: 2}
    walls: no-slip
inlets:
  - {face: min_x, velocity: 0.8, level: 0.2}
outlets:
  - {face: max_x, level: 0.2}
absorbers:
  - box: {min: [0.8, 0, 0], max: [1.2, 0.35, 0.6]}
emitters:
  - position: [0.2, 0.2, 0.5]
    radius: 0.05
    rate: {table: "time,rate\n0,0.01\n1,0.02\n"}
    motion: {sway: [0.1, 0, 0], period: 1}
probes:
  - {name: M, torque: flap}
  - {name: Q, flow: {min: [0.3, 0, 0], max: [0.3, 0.35, 0.6]}}
  - {name: L, level: [1, 0.1]}
