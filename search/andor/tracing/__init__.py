"""Recording an AND/OR search, and drawing its solution tree."""
