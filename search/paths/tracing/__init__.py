"""Recording a path search, drawing its states, and checking an answer against it."""
