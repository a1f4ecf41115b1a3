# The Towers of Hanoi
_target_: search.paths.problems.hanoi.instances
# start: the peg of each disk, smallest first, such as AAB or 112; or random
