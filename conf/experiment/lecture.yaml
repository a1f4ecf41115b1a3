# Small problems with known answers, from two lectures on search and from textbooks.
# A list under `expect` has a value for each run of its example.
title: "The lectures' worked examples"
sweeps:
  # Tiles
  - example: A first board
    problem: {start: 283104765, goal: 813204765}
    strategy: bfs
    expect: {cost: 4}
  - example: BFS, with the goal test on removal and on generation
    problem: {start: [283104765, 283164705], goal: 123804765}
    strategy: bfs
    convention.goal_test: [remove, generate]
    expect: {cost: [4, 4, 5, 5], expanded: [25, 16, 45, 26]}
  - example: BFS, with the moves in another order
    problem: {start: 125340678, goal: 012345678}
    strategy: bfs
    convention: {goal_test: [remove, generate], order: UDLR}
    expect: {cost: 3, expanded: [10, 5]}
  - example: Depth-first search within 5 moves
    problem: {start: 283164705, goal: 123804765}
    strategy: bounded_dfs
    expect: {cost: 5}
  - example: A heuristic that counts the blank, and so is not admissible
    problem: {start: 283104765, goal: 123804765}
    strategy: [greedy, local_best, astar]
    heuristic: misplaced_with_blank
    expect: {cost: [4, null, 4], h_start: 3}
  - example: The hardest 8-puzzle
    problem: {start: 867254301, goal: 123456780}
    expect: {cost: 31}
  - example: Whether a board can be solved depends on the goal
    problem: {start: 134802765, goal: "123456780,123804765"}
    expect: {status: [unsolvable, solved], cost: [null, 4]}
  - example: On an even width, the blank's row counts in the parity
    problem.start: 1 2 3 4 5 6 7 8 9 10 11 0 13 14 15 12
    expect: {cost: 1}

  # Graphs and grids
  - example: The way out of a maze
    problem: graph
    problem.file: maze
    strategy: [bfs, dfs]
    expect: {solution: S0 S4 S5 S8 S9 Sg}
  - example: The descendant who lived to 57
    problem: graph
    problem.file: family_tree
    strategy: [bfs, dfs]
    expect: {solution: A B2 E1}
  - example: The fewest roads are not the cheapest
    problem: graph
    problem.file: roads
    strategy: [bfs, ucs, nearest]
    expect: {solution: [A B E, A C D E, A C D E], cost: [9, 8, 8]}
  - example: A* must reopen nodes if h is not consistent
    problem: graph
    problem.file: reopening
    convention.reopen: [true, false]
    expect: {cost: [5, 6]}
  - example: A cheaper way to a node in OPEN
    problem: graph
    problem.file: lecture/cheaper_way.yaml
    strategy: ucs
    expect: {cost: 3}
  - example: A shallower way to a node in CLOSED
    problem: graph
    problem.file: lecture/shallower_way.yaml
    strategy: bounded_dfs
    strategy.depth_limit: 3
    expect: {depth: 3}
  - example: Uniform cost must test the goal on removal
    problem: graph
    problem.file: lecture/early_goal.yaml
    strategy: ucs
    convention.goal_test: [remove, generate]
    expect: {cost: [2, 5]}
  - example: A grid with costly ground
    problem: grid
    problem.file: lecture/terrain.txt
    problem.start: "0,0"
    problem.goal: "3,0"
    strategy: ucs
    expect: {cost: 4}

  # Puzzles
  - example: The Towers of Hanoi
    problem: hanoi
    problem.size: [2, 3]
    problem.pegs: [3, 4]
    strategy: bfs
    expect: {cost: [3, 3, 7, 5]}
  - example: Crossing a river
    problem: river
    problem.variant: [farmer, missionaries]
    strategy: bfs
    expect: {cost: [7, 11]}
  - example: Eight queens
    problem: queens
    strategy: backtracking
    expect: {depth: 8}

  # AND/OR graphs
  - example: Nodes under a solved node are not expanded
    problem: andor
    problem.file: [pruning, walkthrough]
    strategy: andor_bfs
    expect: {status: solved, expanded: [4, 5]}
  - example: A subproblem that two nodes share
    problem: andor
    problem.file: [shared_subproblem, congruence]
    strategy: [andor_bfs, andor_dfs]
    expect: {status: solved}
  - example: The cost of a solution tree, by sum and by maximum
    problem: andor
    problem.file: costs
    problem.cost: [sum, max]
    expect: {cost: [8, 7]}
  - example: The hope tree
    problem: andor
    problem.file: hope_tree
    strategy.levels: 2
    expect: {cost: 9}
  - example: The Towers of Hanoi by reduction
    problem: hanoi_reduction
    strategy: andor_bfs
    expect: {status: solved}

  # Games
  - example: Alpha-beta cuts on equality
    problem: game_tree
    problem.file: cutoff
    strategy: [minimax, alphabeta]
    expect: {value: 3, evaluated: [4, 3]}
  - example: Tic-tac-toe, two moves ahead and to the end
    problem: tictactoe
    strategy: [minimax, alphabeta]
    strategy.depth_limit: [2, 9]
    expect: {value: [1, 0, 1, 0]}
  - example: Grundy's game with seven coins is lost by the first player
    problem: nim
    problem.variant: grundy
    problem.start: 7
    strategy: minimax
    expect: {value: -1}

  # Local search
  - example: The largest square of 0 to 31
    problem: function
    problem.function: square
    strategy: genetic
    strategy.population: 4
    strategy.selection: roulette
    limits.evaluated: 500
    expect: {value: 961}
