# BFS and DFS test for the goal on generation, and the blank moves clockwise from left
preset: nilsson
