# Any key can be typed on the command line. Commas sweep: strategy=bfs,dfs seed=1,2,3
defaults:
  - problem: puzzle
  - convention: default
  - _self_

strategy: null     # the usual one for the problem: astar for paths
heuristic: null    # the problem's usual one

instances: null    # all of a file's, or 20 random ones
seed: 0
repeats: 1         # runs of a stochastic strategy on each instance

limits:            # for each run
  seconds: null    # 60
  expanded: null
  evaluated: null
  memory_mb: null  # 2048, or less if the workers would not fit the machine


# These concern the whole command, and are never swept.
out: null          # a new folder under results/
report: true       # or a results folder, to write its report again
title: null
lang: en
trace: false
answer: null       # an order of expansion to check, typed or in a file
match: false       # also play the configurations of a game against each other
exercise: false    # set questions and write their key; on graphs also inconsistent or inadmissible
mark: null         # a strategy, such as astar, that each of the given files should implement
jobs: null         # a worker for each core
backend: local
scheduler: null    # the address of a Dask scheduler; without it, a local cluster
replay: null       # a results folder to run again and compare
trust: false       # let a replay run the folder's Python files
compare: null      # results folders to put side by side
