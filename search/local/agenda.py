"""The sites whose moves are worth a look. The others sleep until a move disturbs them ("don't-look bits")."""

from typing import NamedTuple

import numpy as np

from search.compiled import Array, compiled, int64, record


@record
class Ends:
    oldest: int
    free: int


@compiled
class Agenda(NamedTuple):
    asleep: Array  # a flag for each site
    ring: Array  # the others, in the order that they woke. Its length is a power of 2
    ends: Ends

    def place(self, count: int) -> int:
        return count & (len(self.ring) - 1)

    def has_sites(self) -> bool:
        return self.ends.oldest < self.ends.free

    def wake(self, site: int) -> None:
        self.ring[self.place(self.ends.free)] = site
        self.ends.free += self.asleep[site]  # a site that was awake is overwritten by the next
        self.asleep[site] = False

    def wake_all(self) -> None:
        for site in range(len(self.asleep)):
            self.wake(site)

    def gather(self) -> None:
        """Begin anew, with the sites whose flags are off."""
        self.ends.free = self.ends.oldest
        for site in range(len(self.asleep)):
            self.ring[self.place(self.ends.free)] = site
            self.ends.free += not self.asleep[site]

    def take_oldest(self) -> int:
        self.ends.oldest += 1
        return self.put_to_sleep(self.ends.oldest - 1)

    def take_newest(self) -> int:
        self.ends.free -= 1
        return self.put_to_sleep(self.ends.free)

    def put_to_sleep(self, count: int) -> int:
        site = self.ring[self.place(count)]
        self.asleep[site] = True
        return int64(site)


def empty_agenda(sites: int) -> Agenda:
    return Agenda(asleep=np.ones(sites, bool), ring=np.zeros(1 << sites.bit_length(), "u4"), ends=Ends())
