# N queens
_target_: search.shared_problems.queens
