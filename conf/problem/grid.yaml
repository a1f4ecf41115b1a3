# A map of square cells
_target_: search.paths.problems.grid.grid.instances
# file: a maze, a picture, .map or .scen; or campus, marsh. Without it, random mazes
# start, goal: x,y or a mark
# visit: any goal, or all. Pac-Man eats all his dots
# wall: the marks that are walls
# neighbours: 4 or 8
# size: of a random maze
