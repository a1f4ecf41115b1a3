name: alphabeta_tuned
