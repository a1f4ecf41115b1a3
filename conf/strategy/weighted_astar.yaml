name: weighted_astar
