"""What the alpha-beta loop keeps, and how it keeps it quickly."""
