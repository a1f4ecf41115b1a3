# A game given as its tree
_target_: search.games.problems.tree.instances
# file: nested lists, YAML or JSON; or cutoff, textbook. Without it, random uniform trees
# ordering: random, best or worst
# root: max or min
