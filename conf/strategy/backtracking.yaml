name: backtracking
