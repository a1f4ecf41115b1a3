name: bounded_dfs
