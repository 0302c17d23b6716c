# A flume whose ends are joined, with a wave maker, and a body that crosses the joint.
version: 1
dimensions: 2
spacing: 0.025
tank: {min: [0, 0], max: [1.2, 0.6], periodic: [x]}
fluid:
  - {fill: {from: [0.1, 0.1], level: 0.2}, velocity: [0.5, 0]}
solids:
  - name: piston
    box: {min: [0.4, 0], max: [0.48, 0.4]}
    motion: {wave: {height: 0.03, period: 0.8, spectrum: jonswap}}
  - {name: bar, polygon: {points: [[0.6, 0], [1, 0], [0.9, 0.1]]}, walls: no-slip}
  - {name: buoy, sphere: {center: [1.18, 0.2], radius: 0.06}, density: 500, velocity: [0.5, 0]}
probes:
  - {name: A, rotation: buoy}
  - {name: W, volume: {min: [0, 0], max: [0.4, 0.6]}}
  - {name: V, velocity: [0.01, 0.05]}
