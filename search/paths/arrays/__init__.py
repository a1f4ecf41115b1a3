"""Users' own problems and heuristics at compiled speed, where a state is a row of small integers."""
