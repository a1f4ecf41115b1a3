# A minimum spanning tree of the cities or goals left
name: mst
