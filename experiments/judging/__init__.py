"""Finding the truth about each instance, and judging the runs and the claims by it."""
