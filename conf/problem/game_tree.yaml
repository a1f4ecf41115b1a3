# A game given as its tree
_target_: search.games.problems.tree.instances
# file: YAML; or cutoff, textbook. Without it, random uniform trees
# ordering: or best, worst
