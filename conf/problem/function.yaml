# A function to minimise or maximise, on a binary encoding
_target_: search.local.problems.function.instances
# function: a formula such as 'x*sin(10*pi*x)+2', FILE.py:NAME, rastrigin, sphere, rosenbrock, ackley or square
# range: such as [-1,2], or one for each variable
# maximise: true or false
# size: how many variables
# bits: for each variable
