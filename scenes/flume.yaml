# Waves run down a flume, and rock a buoyant flap against the damper that takes its power.
version: 1
dimensions: 2
spacing: 0.0125
duration: 8
tank: {min: [0, 0], max: [5, 0.6]}
fluid:
  - box: {min: [0.2, 0], max: [5, 0.35]}
solids:
  - name: piston
    box: {min: [0, 0], max: [0.2, 0.6]}
    motion: {wave: {height: 0.06, period: 1}}
  - name: flap
    box: {min: [2.2, 0], max: [2.275, 0.42]}
    density: 300
    hinge: {point: [2.2375, 0], damping: 10, limits: [-60, 60]}
absorbers:
  - box: {min: [3.2, 0], max: [5, 0.6]}
probes:
  - {name: ahead, level: [1.2]}
  - {name: behind, level: [2.9]}
  - {name: angle, rotation: flap}
  - {name: torque, torque: flap}
