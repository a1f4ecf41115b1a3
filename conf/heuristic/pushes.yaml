# Sokoban: the pushes that each box would need alone
name: pushes
