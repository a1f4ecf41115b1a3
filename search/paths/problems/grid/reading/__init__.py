"""Grid files: Moving AI maps and scenarios, mazes as text, and pictures."""
