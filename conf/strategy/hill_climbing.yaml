name: hill_climbing
