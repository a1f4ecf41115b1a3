name: dfs
