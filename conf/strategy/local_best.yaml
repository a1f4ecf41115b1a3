name: local_best
