# A paddle sends waves past a raft, a log and a buoy, and up a beach.
version: 1
spacing: 0.02
duration: 4
solver: {method: dfsph}
tank: {min: [0, 0, 0], max: [2.4, 0.6, 0.6]}
fluid:
  - box: {min: [0.16, 0, 0], max: [2.4, 0.6, 0.24]}
solids:
  - name: paddle
    box: {min: [0.1, -0.02, -0.02], max: [0.16, 0.62, 0.48]}
    motion: {sway: [0.06, 0, 0], period: 0.9}
    color: [0.72, 0.74, 0.76]
  - name: beach
    box: {min: [1.55, -0.02, -0.2], max: [2.55, 0.62, 0.2]}
    rotation: [0, -20, 0]
    position: [0.08, 0, -0.05]
    color: [0.85, 0.76, 0.58]
  - name: raft
    box: {min: [0.6, 0.08, 0.2], max: [0.84, 0.28, 0.28]}
    density: 500
    color: [0.93, 0.74, 0.3]
  - name: log
    cylinder: {from: [1.2, 0.08, 0.235], to: [1.32, 0.42, 0.235], radius: 0.05}
    density: 600
    color: [0.6, 0.42, 0.27]
  - name: buoy
    sphere: {center: [0.95, 0.45, 0.26], radius: 0.07}
    density: 300
    color: [0.9, 0.25, 0.15]
probes:
  - {name: gauge, height: [0.45, 0.3]}
  - {name: raft, position: raft}
  - {name: paddle, force: paddle}
