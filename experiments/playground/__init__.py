"""`searchlab --play`: a page on which to draw a problem, watch it searched, and play against the game strategies.

The page sends a `Setup`. It becomes an ordinary command, which a worker process plans and runs as the shell would.
"""
