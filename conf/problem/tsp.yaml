# The travelling salesman
_target_: search.shared_problems.tours
# file: TSPLIB or a CSV of coordinates; or towns. Without it, random cities
# optimum: of the file, if you know it
# moves: of local search: 2-opt and or-opt towards near cities; or 2-opt, between any two
