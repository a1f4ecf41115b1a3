name: minimax
