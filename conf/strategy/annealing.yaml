name: annealing
