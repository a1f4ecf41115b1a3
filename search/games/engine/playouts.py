"""All that Monte Carlo tree search holds, and the bookkeeping behind each line of its loop."""

import math
from typing import NamedTuple

import numpy as np

from search.compiled import Array, compiled, inline, int64, record, select, uint32
from search.games.rules import Rules
from search.rng import Rng

ROOT = 0
NO_NODE = -1
LONGEST_PLAYOUT = 1000  # moves. A longer game counts as a draw
INFINITE_REWARD = 1e9  # stands for an infinite utility, of which no mean can be taken

NODE = np.dtype(
    [
        ("total", "f8"),  # of its rewards, for the player who moved into it
        ("visits", "i8"),
        ("parent", "i8"),
        ("place", "i8"),  # of its position, among the positions
        ("first", "i8"),  # its children are the nodes from `first` on, and their positions lie there too
        ("moves", "i4"),  # 0 until they are listed
        ("tried", "i4"),  # these children come first, and only they are in the tree
    ],
    align=True,
)


@record
class Counters:
    expanded: int
    generated: int
    evaluated: int  # playouts
    size: int  # the nodes in use
    steps_left: int  # before the loop must pause
    lowest: float  # of the rewards so far, for the player at the root
    highest: float
    depth: int  # of the node in hand
    leaf: int  # where the last playout began
    length: int  # of the last playout
    reward: float  # of the last playout, for the player at the root


class Options(NamedTuple):
    exploration: float
    wins_only: bool
    widest: int  # the most moves that a position can have
    max_expanded: int


@compiled
class TreeSearch(NamedTuple):
    """The loop can pause before any playout and go on later."""

    rules: Rules
    narrowed: Rules  # for the tree. Playouts use every legal move
    nodes: Array
    positions: Array  # those of the nodes, and after them those of a playout
    rng: Rng
    options: Options
    counters: Counters
    room: int  # for nodes

    def must_pause(self) -> bool:
        """For Python to look at the budget, to record the playout, or to make room."""
        counters = self.counters
        return counters.steps_left == 0 or counters.size > self.room or counters.expanded == self.options.max_expanded

    # Selection.

    def is_fully_expanded(self, node: int) -> bool:
        return 0 < self.nodes[uint32(node)].moves == self.nodes[uint32(node)].tried

    def highest_ucb_child(self, node: int) -> int:
        """UCB1 is the mean reward + c * sqrt(ln N / n), where the parent has N visits and the child n."""
        parent = self.nodes[uint32(node)]
        c = self.options.exploration * self.reward_range()
        log_visits = math.log(parent.visits)
        best = parent.first
        highest = -math.inf
        for number in range(parent.first, parent.first + parent.moves):
            child = self.nodes[uint32(number)]
            ucb = child.total / child.visits + c * math.sqrt(log_visits / child.visits)
            best = select(ucb > highest, number, best)
            highest = max(ucb, highest)
        self.counters.depth += 1
        return best

    def reward_range(self) -> float:
        """UCB1 is meant for rewards from 0 to 1, so c is multiplied by the range of those seen so far."""
        if self.counters.highest > self.counters.lowest:
            return self.counters.highest - self.counters.lowest
        return 1.0

    # Expansion.

    def is_terminal(self, node: int) -> bool:
        record = self.nodes[uint32(node)]
        return record.moves == 0 and self.rules.ended(self.positions[record.place])

    def add_child(self, node: int) -> int:
        """The move is one of the untried, at random."""
        parent = self.nodes[uint32(node)]
        if parent.moves == 0:
            self.list_moves(node)
        number = parent.first + parent.tried
        child = self.nodes[number]
        drawn = self.nodes[number + self.rng.below(parent.moves - parent.tried)]
        child.place, drawn.place = drawn.place, child.place
        child.total = 0
        child.visits = 0
        child.parent = node
        child.moves = 0
        child.tried = 0
        parent.tried += 1
        self.counters.generated += 1
        self.counters.depth += 1
        return number

    def list_moves(self, node: int) -> None:
        parent = self.nodes[uint32(node)]
        parent.first = self.counters.size
        parent.moves = self.narrowed.expand(self.positions[parent.place], self.positions, parent.first, False)
        for number in range(parent.first, parent.first + parent.moves):
            self.nodes[uint32(number)].place = number
        self.counters.size += parent.moves
        self.counters.expanded += 1

    # Simulation.

    def playout(self, node: int) -> float:
        """The reward of a random game, for the player to move at this node."""
        place = self.nodes[uint32(node)].place
        length = 0
        reward = 0.0
        while length < LONGEST_PLAYOUT:
            position = self.positions[uint32(place)]
            if self.rules.ended(position):
                reward = self.reward_of(self.rules.utility(position)) * side(length)
                break
            # Two spare stretches of positions take turns, so that children never overwrite their parent.
            spare = self.counters.size + length % 2 * self.options.widest
            place = int64(self.rules.random_child(position, self.positions, spare, self.rng))
            length += 1
        self.count_playout(node, length, reward)
        return reward

    def reward_of(self, utility: float) -> float:
        if self.options.wins_only:
            return float(np.sign(utility))
        if math.isinf(utility):
            return math.copysign(INFINITE_REWARD, utility)
        return float(utility)

    def count_playout(self, node: int, length: int, reward: float) -> None:
        counters = self.counters
        counters.steps_left -= 1
        counters.evaluated += 1
        counters.generated += length
        counters.leaf = node
        counters.length = length
        counters.reward = reward * side(counters.depth)
        counters.lowest = min(counters.lowest, counters.reward)
        counters.highest = max(counters.highest, counters.reward)
        counters.depth = 0

    # Backing up.

    def add_reward(self, node: int, reward: float) -> None:
        self.nodes[uint32(node)].visits += 1
        self.nodes[uint32(node)].total += reward

    def parent(self, node: int) -> int:
        return self.nodes[uint32(node)].parent


@inline
def side(moves: int) -> int:
    """1 if the same player is to move after so many moves, and otherwise -1."""
    return 1 - 2 * (moves % 2)
