# Only a node's parent is pruned
preset: princeton
