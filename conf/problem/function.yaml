# A test function, on a binary encoding
_target_: search.local.problems.function.instances
# function: rastrigin, sphere, rosenbrock, ackley or square
# size: how many variables
# bits: for each variable
