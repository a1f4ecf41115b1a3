# Russell and Norvig's table of effort by depth on the 8-puzzle, beside ours
title: "Effort by depth, beside the textbook's table"
strategy: [bfs, astar]
heuristic: [misplaced, manhattan]
convention: aima
convention.duplicates: reached
convention.ties: fifo
instances: 3100  # about 100 at each depth from 1 to 31
