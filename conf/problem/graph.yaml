# A weighted graph
_target_: search.paths.problems.graph.graph.instances
# file: CSV, YAML or DIMACS; or romania (the default), maze, roads, family_tree, reopening
# start: with neither start nor goal, random pairs
# goal: one node, or [A,B]
# size: nodes of a random graph
