# The farmer's river crossing, or the missionaries'
_target_: search.paths.problems.river.instances
# variant: farmer or missionaries
# size: missionaries, and as many cannibals
