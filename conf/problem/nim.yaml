# Nim, and Grundy's game
_target_: search.games.problems.nim.instances
# start: the heaps, such as 3,4,5. Without it, random ones
# variant: nim or grundy
