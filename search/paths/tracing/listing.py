"""Follows the search for all the solutions, which goes on past each goal."""

from search.paths.tracing.followers import PathFollower
from search.words import both, filled, sentences

GOES_ON = both(
    "A goal is not expanded, and the search goes on. The cheapest solution is drawn in bold.",
    "目标节点不扩展，搜索继续进行。代价最小的解用粗线画出。",
)
SOLUTION = both("This is solution {}.", "这是第 {} 个解。")
SO_FAR = both("Solutions so far: {}", "已找到的解：{}")


class ListFollower(PathFollower):
    """Its `goal` is that of the cheapest solution so far."""

    rule = sentences([PathFollower.rule, GOES_ON])

    def follow(self) -> None:
        cheapest = self.goal
        super().follow()
        if self.goal not in (None, cheapest):
            self.writer.tell(filled(SOLUTION, self.searcher.count))
            self.writer.trace.status(filled(SO_FAR, self.searcher.count))
        if cheapest and (self.goal is None or cheapest.g <= self.goal.g):
            self.goal = cheapest
