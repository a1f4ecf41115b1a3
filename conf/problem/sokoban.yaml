# Sokoban: push each box onto a target
_target_: search.paths.problems.sokoban.instances
