# The Towers of Hanoi, by reduction to subproblems
_target_: search.andor.problems.hanoi.instances
