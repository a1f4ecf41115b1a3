# A test function, on a binary encoding
_target_: search.local.problems.function.instances
# function: or sphere, rosenbrock, ackley, square
# size: variables: 5, or 1 for square
# bits: for each: 12, or 5 for square
