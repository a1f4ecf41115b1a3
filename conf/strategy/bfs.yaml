name: bfs
