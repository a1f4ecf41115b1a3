name: andor_dfs
