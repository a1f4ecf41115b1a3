"""A small population as a trace: a step for each generation, with the tables that a student fills in by hand."""

from collections.abc import Iterator
from itertools import accumulate
from typing import Any

from search.local.engine.population import SELECTIONS
from search.local.landscape import Solution
from search.local.problem import LocalProblem
from search.local.problems.function import Function
from search.local.tracing.lineage import Birth, Choice, Generation, Genome, Lineage
from search.local.tracing.recorder import as_shown, describer, in_own_sign, looks, the_best
from search.tracing.record import Node, Table
from search.tracing.trace import Trace
from search.words import Text, both, filled, sentences

MAX_LETTERS = 72  # of a cell
NONE = both("none", "无")
UNDEFINED = both("undefined", "无定义")
CAPTION = both("Generation {}. Mean {}. Best so far {}.", "第 {} 代。平均 {}，迄今最好 {}。")
SPIN = both(
    "A parent is the first member whose running total of chances reaches a random number r.",
    "产生随机数 r，累积概率最先达到 r 的个体被选为父代。",
)
RULES = {
    "tournament": both(
        "A parent is the best of a few members drawn at random.", "随机抽取几个个体，最好的被选为父代。"
    ),
    "roulette": SPIN,
    "rank": SPIN,
}
ORDER = both("Each generation is numbered from its best member.", "每一代的个体从最好的开始编号。")


def trace_of_generations(problem: LocalProblem, lineage: Lineage, best: Solution, most: int) -> Trace:
    look, _ = looks(problem)
    cells = Cells(problem)
    generations = lineage.generations[:most]
    trace = Trace(columns=["step", *generations[0].point])
    trace.rule = sentences([ORDER, RULES[SELECTIONS[lineage.people.selection]]])
    for number, generation in enumerate(generations):
        figures = in_own_sign(problem, generation.point) | {"generation": number}
        caption = filled(CAPTION, number, cells.score(generation.point["mean"]), cells.score(generation.point["best"]))
        trace.step(caption, len(trace.nodes), True, step=number, **figures)
        trace.add(str(number), look(generation.best))
        _fill(trace, "population", both("Population", "种群"), list(cells.members(generation)))
        children = list(cells.children(generation, lineage.people.elite))
        _fill(trace, "children", both("Children", "子代"), children)
    trace.solution = [(the_best(problem), Node(cells.score(problem.cost(best))["en"], look(best)))]
    if len(generations) < lineage.counters.generation:
        trace.cut_short()
    return trace


Row = list[tuple[Text, Any]]  # each cell with its heading


def _fill(trace: Trace, name: str, title: Text, rows: list[Row]) -> None:
    for place, row in enumerate(rows):
        trace.tables[name] = Table(title, [heading for heading, _ in row], is_wide=True)
        trace.insert(name, place, None, [cell for _, cell in row])


class Cells:
    """Writes the rows of the two tables."""

    def __init__(self, problem: LocalProblem) -> None:
        self.problem = problem
        self.describe = describer(problem)

    def members(self, generation: Generation) -> Iterator[Row]:
        totals = accumulate(member.chance for member in generation.members)
        for number, (member, total) in enumerate(zip(generation.members, totals, strict=True), 1):
            row: Row = [(both("No.", "编号"), number), *self._solution(member.genome, member.cost)]
            chance = both("chance", "选择概率"), f"{member.chance:.3f}"
            if member.fitness is None:
                yield [*row, chance]
            else:
                fitness = both("fitness", "适应度"), f"{member.fitness:.7g}"
                yield [*row, fitness, chance, (both("total", "累积概率"), f"{total:.3f}")]

    def children(self, generation: Generation, elite: int) -> Iterator[Row]:
        if not generation.births:
            return
        for number, member in enumerate(generation.members[:elite], 1):
            kept = filled(both("{} (elite)", "{}（精英）"), number)
            yield self._origin(kept, "", "", "") + self._solution(member.genome, member.cost)
        for birth, child in zip(generation.births, generation.children, strict=True):
            mother = generation.members[birth.mother.parent - 1].genome
            stages = self._crossover(birth), self._mutation(birth.crossed or mother, birth.mutated)
            yield self._origin(_chosen(birth.mother), _chosen(birth.father), *stages) + self._solution(*child)

    def score(self, cost: float) -> dict[str, str]:
        value = as_shown(self.problem, cost)
        return UNDEFINED if value is None else both(f"{value:.7g}", f"{value:.7g}")

    def _origin(self, *cells: Text) -> Row:
        headings = [both("mother", "母本"), both("father", "父本"), both("crossover", "交叉"), both("mutation", "变异")]
        return list(zip(headings, cells, strict=True))

    def _solution(self, genome: Genome, cost: float) -> Row:
        bits: Row = [(both("bits", "编码"), _short(genome.bits))] if genome.bits else []
        is_function = isinstance(self.problem, Function)
        solution = "x" if is_function else both("solution", "解")
        score = "f(x)" if is_function else both("cost", "代价")
        return [*bits, (solution, self._spelt(genome)), (score, self.score(cost))]

    def _spelt(self, genome: Genome) -> str:
        if isinstance(self.problem, Function):
            return _short(", ".join(f"{x:.7g}" for x in genome.solution))
        return _short(" / ".join(str(self.describe(genome.solution)).splitlines()))

    def _crossover(self, birth: Birth) -> Text:
        """Of bits, the mother's come before the bar and the father's after it."""
        if birth.crossed is None:
            return NONE
        if bits := birth.crossed.bits:
            return _short(f"{bits[: birth.cut]}|{bits[birth.cut :]}")
        return self._spelt(birth.crossed)

    def _mutation(self, before: Genome, after: Genome | None) -> Text:
        if after is None:
            return NONE
        if not (before.bits and after.bits):
            return self._spelt(after)
        flipped = [str(i + 1) for i, bit in enumerate(after.bits) if bit != before.bits[i]]
        return filled(both("bit {}", "第 {} 位"), ", ".join(flipped)) if flipped else NONE


def _chosen(choice: Choice) -> Text:
    if choice.spin is None:
        return filled(both("{} (of {})", "{}（抽到 {}）"), choice.parent, _short(" ".join(map(str, choice.rivals))))
    return f"{choice.parent} (r={choice.spin:.3f})"


def _short(text: str) -> str:
    return text if len(text) <= MAX_LETTERS else text[: MAX_LETTERS - 1] + "…"
