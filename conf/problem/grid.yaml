# A map of square cells
_target_: search.paths.problems.grid.grid.instances
# file: .map, .scen or a drawn maze; or campus, marsh. Without it, random mazes
# start: x,y
# neighbours: 8 on a .map, else 4
# size: of a random maze
