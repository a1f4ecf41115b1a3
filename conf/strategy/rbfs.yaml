name: rbfs
