"""Recording a game search, and drawing its positions."""
