"""Seeded random numbers for compiled code."""

from typing import NamedTuple

import numpy as np

from search.compiled import Array, compiled, int64, uint32, uint64


@compiled
class Rng(NamedTuple):
    """SplitMix64, which gives the same numbers on every machine."""

    state: Array

    def bits(self) -> int:
        self.state[0] += uint64(0x9E3779B97F4A7C15)
        z = self.state[0]
        z = uint64((z ^ z >> uint64(30)) * uint64(0xBF58476D1CE4E5B9))
        z = uint64((z ^ z >> uint64(27)) * uint64(0x94D049BB133111EB))
        return z ^ z >> uint64(31)

    def below(self, limit: int) -> int:
        """A whole number from 0 to `limit` - 1."""
        return uint32((self.bits() >> uint64(32)) * uint64(limit) >> uint64(32))

    def uniform(self) -> float:
        """A number from 0 up to 1."""
        return int64(self.bits() >> uint64(11)) * 2.0**-53


def seeded(seed: int) -> Rng:
    return Rng(np.random.SeedSequence(seed).generate_state(1, np.uint64))
