"""All that a graph search holds, and the bookkeeping behind each line of its loop."""

from typing import NamedTuple

from search import costs
from search.compiled import Array, Record, compiled, inline, uint32
from search.compiled.numbers import f_value
from search.compiled.packing import Code, set_state, state_of
from search.paths.engine.frontier import Frontier
from search.paths.engine.nodes import CLOSED, EXPANDED, NO_NODE, OPEN, SUPERSEDED, Counters
from search.paths.engine.options import FOUND, Options, stops_at
from search.paths.engine.plateaus import note_expansion
from search.paths.engine.reached import Reached
from search.paths.space import Estimator, Space

CACHED = 10_000  # so few nodes stay in the processor's cache, and fetching ahead only costs time

slack = inline(costs.slack)


@inline
def is_cheaper(g: float, old_g: float) -> bool:
    return g < old_g - slack(old_g, costs.ROUNDING)


class Node(NamedTuple):
    """The node in hand."""

    number: int
    state: Code
    g: float
    action: int  # that led here
    parent_state: Code  # a root's own
    prunes_parent: bool


class Child(NamedTuple):
    """A path to a state, which may become a node."""

    state: Code
    g: float
    parent: int
    action: int
    goes_back: bool  # to its parent's parent
    slot: int  # of its state, among the reached
    old: int  # the node that has its state, or NO_NODE


@compiled
class GraphSearch(NamedTuple):
    """The loop can pause after any step and go on later."""

    problem: Space
    heuristic: Estimator
    frontier: Frontier
    reached: Reached
    nodes: Array
    plateaus: Array
    options: Options
    counters: Counters
    room: int  # once more nodes than this are made, the next expansion may not fit

    # Taking a node.

    def has_open(self) -> bool:
        return self.counters.open > 0

    def needs_room(self) -> bool:
        return self.counters.made > self.room

    def must_pause(self) -> bool:
        """For Python to look at the clock, to record the step, or to make room."""
        return self.counters.steps_left == 0 or self.needs_room()

    def lowest_f(self) -> float:
        return self.frontier.lowest_f()  # type: ignore[attr-defined]

    def close_first(self) -> Node:
        """Move the first node of OPEN to CLOSED."""
        while True:
            self.frontier.prune(self.nodes, self.counters)
            number = self.frontier.pop()
            node = self.nodes[number]
            if node.place != SUPERSEDED:
                break
        node.place = CLOSED
        self.counters.open -= 1
        self.counters.current = number
        self.counters.steps_left -= 1
        return Node(
            number=number,
            state=state_of(node),
            g=node.g,
            action=node.action,
            parent_state=state_of(self.nodes[node.parent or number]),
            prunes_parent=self.options.prune_parent and node.parent != NO_NODE,
        )

    def drops_as_expanded(self, node: Node) -> bool:
        """Whether this is a later copy of an expanded state. Most conventions never let one into OPEN."""
        if self.options.drop_on_removal:
            old = self.nodes[self.reached.node_at(self.reached.slot(node.state, self.nodes))]
            reopens = self.options.improve and self.options.reopen and is_cheaper(node.g, old.g)
            if old.place == EXPANDED and not reopens:
                self.nodes[node.number].place = SUPERSEDED
                self.counters.stored -= 1
                return True
        return False

    def at_depth_limit(self, node: Node) -> bool:
        """Under a depth limit, g counts steps."""
        return stops_at(node.g, node, self.problem, self.options, self.counters)

    def at_node_limit(self) -> bool:
        return self.counters.expanded == self.options.max_expanded

    # Expanding it.

    def expand(self, node: Node) -> range:
        """Count the expansion, and return the actions to try."""
        self.counters.expanded += 1
        if self.options.drop_on_removal:
            self.remember_expanded(node)
        note_expansion(self.plateaus, self.counters, self.frontier.last_f())
        actions = self.problem.actions(node.state, node.action)
        if self.counters.made > CACHED:
            self.fetch_ahead(node)
        return actions

    def remember_expanded(self, node: Node) -> None:
        slot = self.reached.slot(node.state, self.nodes)
        old = self.nodes[self.reached.node_at(slot)]
        self.counters.reopened += old.place == EXPANDED
        self.counters.stored -= old.place == EXPANDED
        old.place = SUPERSEDED
        self.nodes[node.number].place = EXPANDED
        self.reached.put(slot, node.state, node.number)

    def child(self, node: Node, action: int) -> Child:
        """Generate a child, and look its state up. The move that undoes the last one does not count as generated."""
        state = self.problem.result(node.state, action)
        goes_back = node.prunes_parent & self.problem.goes_back(state, node.parent_state)
        self.counters.generated += not goes_back
        slot = self.reached.slot(state, self.nodes)
        old = self.reached.node_at(slot)
        if self.options.drop_on_removal:  # then every child counts as new
            old = uint32(NO_NODE)
        return Child(
            state=state,
            g=node.g + (1 if self.options.by_depth else self.problem.cost(node.state, action)),
            parent=node.number,
            action=self.problem.noted(action),
            goes_back=goes_back,
            slot=slot,
            old=old,
        )

    def root(self, start: Record) -> Child:
        """A start state, as a child of no node."""
        state = state_of(start)
        no_node = self.nodes[NO_NODE]  # it is read like any other node, so it needs true values
        set_state(no_node, state)
        no_node.action = start.action
        no_node.g = 0
        no_node.place = SUPERSEDED
        self.plateaus[0].f = 0
        self.plateaus[0].expanded = 0
        slot = self.reached.slot(state, self.nodes)
        return Child(
            state=state, g=no_node.g, parent=NO_NODE, action=start.action, goes_back=False, slot=slot, old=NO_NODE
        )

    def is_new_or_cheaper(self, child: Child) -> bool:
        """Whether the child is worth a node. `&` and `|` stand for `and` and `or`, and cost no branch."""
        old = self.nodes[child.old]
        is_new = old.place == SUPERSEDED  # as is NO_NODE, which stands for a state that has no node
        may_replace = self.options.improve & (self.options.reopen | (old.place == OPEN))
        replaces = is_cheaper(child.g, old.g) & may_replace
        if child.goes_back | (not (is_new | replaces)):
            return False
        if self.options.prune_ancestors:
            return not self.is_ancestor(child)
        return True

    def is_ancestor(self, child: Child) -> bool:
        number = child.parent
        while number != NO_NODE and state_of(self.nodes[number]) != child.state:
            number = self.nodes[number].parent
        return number != NO_NODE

    def exceeds_bound(self, g: float, h: float) -> bool:
        """The least f that does is the next bound of IDA*."""
        if self.options.has_bound and f_value(g, h) > self.options.bound:
            self.counters.next_bound = min(self.counters.next_bound, f_value(g, h))
            return True
        return False

    def add_to_open(self, child: Child, h: float) -> None:
        """Create an OPEN node, replacing this state's previous node if there is one."""
        counters = self.counters
        old = self.nodes[child.old]
        counters.reopened += old.place == CLOSED
        counters.open += old.place != OPEN
        counters.stored += old.place == SUPERSEDED
        counters.peak_frontier = max(counters.peak_frontier, counters.open)
        counters.peak_stored = max(counters.peak_stored, counters.stored)
        old.place = SUPERSEDED

        counters.made += 1
        number = uint32(counters.made)
        node = self.nodes[number]
        set_state(node, child.state)
        node.parent = child.parent
        node.action = child.action
        node.g = child.g
        node.place = OPEN
        if not self.options.drop_on_removal:
            self.reached.put(child.slot, child.state, number)
        self.frontier.push(number, child.g, h)

    def found_newest(self) -> int:
        """The node that was just added is the goal."""
        self.counters.current = self.counters.made
        return FOUND

    def fetch_ahead(self, node: Node) -> None:
        """Fetch from memory what the next steps will need. Next comes the upcoming node, or a child with no more h."""
        problem = self.problem
        self.frontier.fetch_ahead(self.nodes)
        upcoming = self.nodes[self.frontier.upcoming()]
        problem.expect(state_of(upcoming))
        if not problem.padded():
            return
        self.reached.expect(problem, state_of(upcoming), upcoming.action)
        self.reached.expect(problem, node.state, node.action)
        for action in problem.actions(node.state, node.action):
            child = problem.result(node.state, action)
            if not self.heuristic.prices_out() or self.heuristic.update(problem, node.state, 0, action, child) <= 0:
                self.reached.expect(problem, child, problem.noted(action))
