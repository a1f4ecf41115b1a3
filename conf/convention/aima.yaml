# Only BFS tests for the goal on generation
preset: aima
