name: mcts
