"""What a node's edges offer it, kept so that a wide node is as quick to revise as a narrow one."""

import math
from collections.abc import Callable
from typing import Any

Offer = tuple[float, bool, int]  # edge plus child, whether the child is not yet solved, the edge's place
NOTHING = (math.inf, True, -1)


class EdgeCosts:
    """A tournament: the offers are the leaves of a binary tree, and every other entry combines the two below it."""

    __slots__ = ("combine", "finite", "tree", "width")

    def __init__(self, offers: list[Offer], combine: Callable[[Any, Any], Offer]) -> None:
        self.combine, self.width = combine, max(len(offers), 1)
        self.finite = sum(offer[0] < math.inf for offer in offers)
        self.tree = tree = [NOTHING] * self.width + (offers or [NOTHING])
        for i in range(self.width - 1, 0, -1):
            tree[i] = combine(tree[2 * i], tree[2 * i + 1])

    @property
    def combined(self) -> Offer:
        return self.tree[1]

    def cost(self, place: int) -> float:
        return self.tree[self.width + place][0]

    def replace(self, offer: Offer) -> None:
        tree, i = self.tree, self.width + offer[2]
        self.finite += (offer[0] < math.inf) - (tree[i][0] < math.inf)
        tree[i] = offer
        while i := i // 2:
            tree[i] = self.combine(tree[2 * i], tree[2 * i + 1])
