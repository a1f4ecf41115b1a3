"""What the loops of local search share."""
