"""Recording a local search, and drawing its solutions."""
