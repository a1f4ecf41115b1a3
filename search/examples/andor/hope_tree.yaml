# For aostar with levels=2: it takes S0, E, B and C, and the cost of S0 goes 8, 9, 9, 9.
start: S0
primitive: [t1, t2, t3, t4]
nodes:
  S0: {or: [A, D]}
  A: {and: [B, C]}
  D: {and: [E, F]}
  E: {or: [G, H]}
  G: {and: [e1, e2]}
  H: {and: [e3, e4]}
  B: {or: [L, M]}
  L: {and: [t1, t2]}
  M: {and: [b1, b2]}
  C: {or: [N, P]}
  N: {and: [t3, t4]}
  P: {and: [c1, c2]}
h: {B: 3, C: 3, E: 3, F: 2, e1: 3, e2: 2, e3: 2, e4: 2, b1: 2, b2: 2, c1: 3, c2: 2}
