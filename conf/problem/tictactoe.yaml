# Tic-tac-toe
_target_: search.games.problems.tictactoe.instances
# start: such as X...O....
# moves: random ones to begin with
