# As 0.1 read it, the post stays behind, and the table's rows are joined by straight lines.
dimensions: 2
spacing: 0.05
duration: 0.3
tank: {min: [0, 0], max: [1, 0.5], motion: {table: format_1_moving.csv}}
fluid: [{box: {min: [0, 0], max: [1, 0.2]}}]
solids: [{name: post, box: {min: [0.45, 0.3], max: [0.55, 0.4]}}]
