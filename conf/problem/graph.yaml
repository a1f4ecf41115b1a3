# A weighted graph
_target_: search.paths.problems.graph.graph.instances
# file: edges, a matrix, lists, YAML, JSON, GraphML, DOT or DIMACS; or romania, maze, roads, family_tree, reopening
# form: edges, counted, matrix or lists, where a file fits two
# weight: the column or attribute of the costs; 1 for unit costs
# start: with neither start nor goal, random pairs
# goal: one node, or [A,B]
# size: nodes of a random graph
