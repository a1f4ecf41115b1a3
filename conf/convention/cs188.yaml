# Berkeley's: a state is expanded once, ties go to the oldest, and DFS takes the child listed last
preset: cs188
