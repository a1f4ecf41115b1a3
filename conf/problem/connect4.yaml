# Connect Four
_target_: search.games.problems.connect4.instances
# file: a line for each position: the columns played, and its score if known
# start: the columns played, such as 4455; or empty
# moves: random ones, if there is neither
