# Sort a stack of pancakes by flipping its top
_target_: search.paths.problems.pancakes.instances
