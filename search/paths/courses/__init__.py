"""Code in the style of aima-python, simpleai and Berkeley's CS188, as it is."""
