"""What the loops of path search keep, and how they keep it quickly."""
