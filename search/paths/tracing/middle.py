"""What a trace says of MM's two sides."""

from search.paths.frontiers import MIDDLE_F
from search.paths.tracing.sides import Sides
from search.words import both, sentences

TURNS = both(
    "The node of lowest f on either side is taken, and of two equal ones the start's. The search stops when the best "
    "path costs no more than one of these: that f, the lowest g + h of a side, or the sum of the two lowest g.",
    "取出两侧中 f 最小的节点，相同时取起点一侧。当最优路径的代价不超过以下任一值时，搜索停止："
    "该 f 值、某一侧最小的 g + h、两侧最小的 g 之和。",
)


class MiddleSides(Sides):
    rule = sentences([MIDDLE_F, TURNS])

    def floor(self) -> float:
        sides = self.forward, self.backward
        priority = min(self.lowest(side, "f") for side in sides)
        return max(priority, *(self.lowest(side, "g_plus_h") for side in sides), super().floor())
