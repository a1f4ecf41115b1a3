command: searchlab -m problem=graph problem.file=roads.csv problem.start=A problem.goal=E
  strategy=bfs,ucs,astar heuristic=mine.py:h report=false trace=true
title: null
lang: en
trace: true
answer: null
match: false
runs:
- problem: {name: graph, file: roads.csv, start: A, goal: E, directed: null, size: null,
    weight: null, form: null, encoding: null}
  instances: 1
  seed: 0
  strategy: {name: bfs, direction: forward}
  heuristic: null
  convention: {preset: default, goal_test: null, duplicates: null, reopen: null, ties: null,
    order: null}
  limits: {seconds: null, expanded: null, evaluated: null, memory_mb: null}
  repeats: null
- problem: {name: graph, file: roads.csv, start: A, goal: E, directed: null, size: null,
    weight: null, form: null, encoding: null}
  instances: 1
  seed: 0
  strategy: {name: ucs, direction: forward}
  heuristic: null
  convention: {preset: default, goal_test: null, duplicates: null, reopen: null, ties: null,
    order: null}
  limits: {seconds: null, expanded: null, evaluated: null, memory_mb: null}
  repeats: null
- problem: {name: graph, file: roads.csv, start: A, goal: E, directed: null, size: null,
    weight: null, form: null, encoding: null}
  instances: 1
  seed: 0
  strategy: {name: astar, f: g+h, direction: forward}
  heuristic: {name: 'mine.py:h'}
  convention: {preset: default, goal_test: null, duplicates: null, reopen: null, ties: null,
    order: null}
  limits: {seconds: null, expanded: null, evaluated: null, memory_mb: null}
  repeats: null
