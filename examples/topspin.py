"""TopSpin: numbers lie on a ring, and a move reverses four neighbours. Put them in order."""

import random

import search


class TopSpin(search.ArrayProblem):
    def __init__(self, size: int = 10, moves: int = 8, seed: int = 0) -> None:
        self.goal = list(range(size))
        self.actions = size  # action a reverses the four that begin at place a
        self.start = list(range(size))
        rng = random.Random(seed)
        for _ in range(moves):
            self.move(self.start, rng.randrange(size))

    def move(self, state: list[int], action: int) -> int:
        for i in range(2):
            left = (action + i) % len(state)
            right = (action + 3 - i) % len(state)
            state[left], state[right] = state[right], state[left]
        return 1

    def heuristic(self, state: list[int]) -> int:
        """A move mends at most two gaps, which are neighbours whose numbers are not."""
        gaps = 0
        for i in range(len(state)):
            step = abs(state[i] - state[i - 1])
            gaps += step not in (1, len(state) - 1)
        return (gaps + 1) // 2
