name: nearest
