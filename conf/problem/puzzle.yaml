# Sliding tiles
_target_: search.paths.problems.tiles.instances.instances
# goal: blank_last (1 2 ... 0), blank_first, or a board
# size: 3
# width: for a board that is not square
# depth: of random boards: spread, any, or a number of moves
