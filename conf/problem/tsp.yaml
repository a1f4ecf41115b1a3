# The travelling salesman
_target_: search.shared_problems.tours
# file: TSPLIB, coordinates or a matrix; or towns. Without it, random cities
# form: points or matrix, where a file fits both
# distance: plane or sphere
# optimum: of the file, if you know it
# moves: of local search. near is 2-opt and or-opt towards near cities; 2-opt is between any two
