name: alphabeta
