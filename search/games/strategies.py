"""The game strategies. The first three are one loop, with more and more switched on."""

import math
from typing import Annotated

from search.catalog import ADAPTERS, STYLES
from search.games import courses, own_strategy
from search.games.game import Game
from search.games.sampling import Uct
from search.games.solving import GAMES, Plan
from search.guarantees import guarantees
from search.settings import Span

ADAPTERS[Game] = own_strategy.adopt
STYLES.append(courses.adapted)
strategy = GAMES.strategy
Depth = Annotated[int | None, Span(1, 10_000)]


@strategy("Minimax", "极大极小搜索", informed=True)
@guarantees("minimax_value", "every_leaf")
def minimax(*, depth_limit: Depth = None) -> Plan:
    """Minimax: look at every line of play, to the end or to a depth."""
    return Plan(depth_limit)


@strategy("Alpha-beta", "α-β剪枝", informed=True)
@guarantees("minimax_value", "prunes")
def alphabeta(
    *,
    depth_limit: Depth = None,
    ordering: bool = False,
    table: bool = False,
    deepening: bool = False,
    expert: bool = False,
) -> Plan:
    """Alpha-beta: minimax without the moves that cannot change the answer."""
    return Plan(depth_limit, True, ordering, table, deepening, expert)


@strategy("Tuned alpha-beta", "改进的α-β剪枝", informed=True)
@guarantees("minimax_value", "prunes")
def alphabeta_tuned(
    *, depth_limit: Depth = None, ordering: bool = True, table: bool = True, deepening: bool = True, expert: bool = True
) -> Plan:
    """Alpha-beta with move ordering, a transposition table, iterative deepening and the game's own bounds."""
    return Plan(depth_limit, True, ordering, table, deepening, expert)


@strategy("Monte Carlo tree search", "蒙特卡洛树搜索", stochastic=True)
@guarantees("best_move_in_the_limit", "explores")
def mcts(*, exploration: Annotated[float, Span(0, 10**6)] = math.sqrt(2)) -> Uct:
    """Monte Carlo tree search with UCT: grow a tree toward the moves that win random games."""
    return Uct(exploration)
