# The h in a file
name: table
file: null  # of a graph's estimates, if they are not in its own file
