# An AND/OR graph
_target_: search.andor.problems.explicit.instances
# file: YAML; or pruning, walkthrough, costs, hope_tree, shared_subproblem, congruence. Without it, random
# cost: of an AND node's parts: sum or max
# size: nodes of a random one
# sharing: the chance of an edge to a subproblem that is there already
# cycles: and of an edge back up
