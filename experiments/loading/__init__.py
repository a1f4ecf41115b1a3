"""From the names in a plan to objects: built-in ones, and those in the user's files."""
