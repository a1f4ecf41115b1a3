# Gomoku: five in a row
_target_: search.games.problems.gomoku.game.instances
# size: the board's side, from 5 to 19; 15 if it is not given
# start: the moves played, such as "H8 I9"; or the rows drawn, with / between them
# file: the same, in a file
# moves: random ones to begin with
# candidates: how many moves near the stones a search to a depth tries
