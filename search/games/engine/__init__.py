"""What the loops keep, and how they keep it quickly."""
