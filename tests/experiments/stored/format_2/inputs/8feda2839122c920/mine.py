def h(problem, state):
    return 0 if state == "E" else 3
