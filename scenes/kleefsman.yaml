# MARIN's dam break on a box (Kleefsman et al. 2005, SPHERIC test 2), with its gauges and sensors.
version: 1
spacing: 0.03
duration: 6
tank: {min: [0, 0, 0], max: [3.22, 1, 2]}
solver: {method: wcsph}
fluid:
  - box: {min: [1.992, 0, 0], max: [3.22, 1, 0.55]}
solids:
  - name: box
    box: {min: [0.6635, 0.2985, 0], max: [0.8245, 0.7015, 0.161]}
probes:
  - {name: H1, height: [0.496, 0.5]}
  - {name: H2, height: [0.992, 0.5]}
  - {name: H3, height: [1.488, 0.5]}
  - {name: H4, height: [2.638, 0.5]}
  - {name: P1, pressure: [0.8245, 0.4745, 0.021]}
  - {name: P2, pressure: [0.8245, 0.4745, 0.061]}
  - {name: P3, pressure: [0.8245, 0.4745, 0.101]}
  - {name: P4, pressure: [0.8245, 0.4745, 0.141]}
  - {name: P5, pressure: [0.8035, 0.5255, 0.161]}
  - {name: P6, pressure: [0.7635, 0.5255, 0.161]}
  - {name: P7, pressure: [0.7235, 0.5255, 0.161]}
  - {name: P8, pressure: [0.6835, 0.5255, 0.161]}
