name: iddfs
