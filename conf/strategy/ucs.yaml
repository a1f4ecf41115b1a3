name: ucs
