# Compare one student's strategies with ours: searchlab experiment=examples/marking.yaml
# For a whole class, with a verdict for each file, see docs/marking.md.
# Files are looked for beside this one. The distances in roads.csv are made up.
title: Lab 1
strategy: [bfs, astar, student.py:my_bfs, student.py:hasty_astar]
sweeps:
  - problem: graph
    problem.file: roads.csv
    instances: 50
  - problem: jugs.py:Jugs
