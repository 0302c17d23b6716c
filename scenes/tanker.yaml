# A tanker that is 40% full brakes at 0.3 g, and its load surges over a baffle.
version: 1
spacing: 0.06
duration: 8
tank:
  min: [-0.1, -1.1, -1.1]
  max: [5.1, 1.1, 1.1]
  visible: false
  acceleration:
    table: |
      time [s], ax [g]
      0, 0
      0.5, -0.3
      5, -0.3
      5.2, 0
solids:
  - name: shell
    lathe: {profile: [[0, -2.6], [1.1, -2.6], [1.1, 2.6], [0, 2.6], [0, 2.5], [1, 2.5], [1, -2.5], [0, -2.5]]}
    rotation: [0, 90, 0]
    position: [2.5, 0, 0]
    opacity: 0.05
  - {name: baffle, box: {min: [2.46, -0.75, -0.7], max: [2.54, 0.75, -0.1]}}
fluid:
  - fill: {inside: shell, fraction: 0.4}
probes:
  - {name: shell, force: shell}
  - {name: baffle, force: baffle}
  - {name: front, level: [4.7, 0]}
camera: {position: [3.2, -5.6, 1.6], target: [2.5, 0, -0.1]}
