name: all_solutions
