# Sliding tiles
_target_: search.paths.problems.tiles.instances.instances
# goal: blank_last (1 2 ... 0), blank_first, a board, or second (the file's second board)
# width: for a board that is not square
# depth: of random boards: spread, any, or the length of the shortest solution
# moves: boards made by this many random moves
