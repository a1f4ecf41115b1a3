"""The Python side of the loops: it sets a search up, gives it memory and watches its budget."""
