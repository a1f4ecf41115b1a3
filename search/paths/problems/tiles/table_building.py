"""Builds a pattern database, by breadth-first search from the goal.

A placing is a set of cells and an order of the tiles in them. Moves of other tiles are free, so all that matters about
the blank is the region that it is in. A set of cells with one of its regions is an outline. The moves depend on the
outline alone, so the search keeps a row for each outline, with a column for each order, and moves a row at a time.
"""

import itertools
import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from search.compiled import Array, compiled, count_bits, jit, trailing_zeros, uint64
from search.paths.problems.tiles.placings import Grid, Pattern, beside, count_below, grid_of, region_of, set_number

UNSEEN = 255
SLICE = 1 << 22  # placings, between two chances for Ctrl-C
SECONDS_FOR_A_PLACING = 1e-7  # roughly


@compiled
class Search(NamedTuple):
    grid: Grid
    sets: Array  # of cells, by number
    first_outline: Array  # of each set; its others follow
    regions: Array  # by outline
    reordered: Array  # by a tile's place among the others before and after a move, and by order: the new order
    moves: Array  # by outline and order: the fewest to the goal
    due: Array  # by outline: the depth at which to look at its row next
    orders: Array  # those of one row that are at the current depth

    def outline_of(self, occupied: int, blank: int) -> int:
        outline = self.first_outline[set_number(occupied)]
        while not self.regions[outline] >> blank & 1:
            outline += 1
        return outline

    def collect_orders(self, outline: int, depth: int) -> int:
        """Put into `orders` those of this row that are at this depth, and return how many they are."""
        row = self.moves[outline]
        count = 0
        for order in range(len(row)):
            self.orders[uint64(count)] = order
            count += row[uint64(order)] == depth
        return count

    def slide(self, occupied: int, cell: int, target: int, count: int, depth: int) -> None:
        """Move the tile at `cell` to `target`, in each of the collected orders. The results are at `depth` at most."""
        after = occupied ^ 1 << cell ^ 1 << target
        outline = self.outline_of(after, cell)
        reordered = self.reordered[count_below(occupied, cell), count_below(after, target)]
        row = self.moves[outline]
        for i in range(count):
            order = reordered[self.orders[uint64(i)]]
            row[order] = min(row[order], depth)
        self.due[outline] = depth  # a row's depths are all odd or all even, so it was not due at the current one

    def expand(self, occupied: int, region: int, count: int, depth: int) -> None:
        """Make every move of a tile into the blank's region."""
        movable = beside(self.grid, region) & occupied
        while movable:
            cell = trailing_zeros(movable)
            movable &= movable - 1
            targets = beside(self.grid, 1 << cell) & region
            while targets:
                self.slide(occupied, cell, trailing_zeros(targets), count, depth + 1)
                targets &= targets - 1


@jit
def expand_layer(search: Search, depth: int, start: int, stop: int) -> int:
    """Expand the states at this depth, in the sets from `start` to `stop`. Returns how many there were."""
    expanded = 0
    for number in range(start, stop):
        for outline in range(search.first_outline[number], search.first_outline[number + 1]):
            count = search.collect_orders(outline, depth) if search.due[outline] == depth else 0
            if count:
                search.expand(search.sets[number], search.regions[outline], count, depth)
                expanded += count
    return expanded


@jit
def list_outlines(grid: Grid, tiles: int, sets: Array, first_outline: Array, regions: Array) -> None:
    """Fill the three arrays."""
    outlines = 0
    for occupied in range(grid.everywhere):
        if count_bits(occupied) != tiles:
            continue
        free = grid.everywhere ^ occupied
        while free:
            regions[outlines] = region_of(grid, occupied, trailing_zeros(free))
            free ^= regions[outlines]
            outlines += 1
        sets[set_number(occupied)] = occupied
        first_outline[set_number(occupied) + 1] = outlines


def all_orders(tiles: int) -> Array:
    """In dictionary order. Each says, for each tile, how many of the others are in lower cells."""
    places = itertools.chain.from_iterable(itertools.permutations(range(tiles)))
    return np.fromiter(places, "u1").reshape(-1, tiles)


def reorderings(orders: Array, width: int) -> Array:
    """See `Search.reordered`. A tile that moves up or down passes fewer than `width` others."""
    tiles = orders.shape[1]
    weights = tiles ** np.arange(tiles)[::-1]
    numbers = orders @ weights
    reordered = np.zeros((tiles, tiles, len(orders)), "u4")
    for before, after in itertools.product(range(tiles), repeat=2):
        if abs(before - after) < width:
            new_places = np.insert(np.delete(np.arange(tiles), after), before, after)
            reordered[before, after] = numbers.searchsorted(new_places[orders] @ weights)
    return reordered


def begin(pattern: Pattern, orders: Array) -> Search:
    """A search that has seen only the goal."""
    grid = grid_of(pattern.cells, pattern.width)
    tiles = len(pattern.homes)
    sets = np.zeros(math.comb(pattern.cells, tiles), "i8")
    first_outline = np.zeros(len(sets) + 1, "i8")
    regions = np.zeros(len(sets) * (pattern.cells - tiles), "i8")
    list_outlines(grid, tiles, sets, first_outline, regions)
    outlines = first_outline[-1]
    search = Search(
        grid=grid,
        sets=sets,
        first_outline=first_outline,
        regions=regions,
        reordered=reorderings(orders, pattern.width),
        moves=np.full((outlines, len(orders)), UNSEEN, "u1"),
        due=np.zeros(outlines, "u1"),
        orders=np.zeros(len(orders), "u4"),
    )
    goal = sum(1 << cell for cell in pattern.homes)
    first = first_outline[sets.searchsorted(goal)]
    with_blank = np.argmax(regions[first:] >> pattern.blank & 1)
    search.moves[first + with_blank, 0] = 0
    return search


def fewest_moves(search: Search, start: int, stop: int) -> Array:
    """By set and order, wherever the blank is. It is 0 for placings that cannot reach the goal."""
    first = search.first_outline[start:stop]
    last = search.first_outline[start + 1 : stop + 1] - 1
    fewest = search.moves[first]
    for further in range(1, max(last - first) + 1):
        np.minimum(fewest, search.moves[np.minimum(first + further, last)], out=fewest)
    fewest[fewest == UNSEEN] = 0
    return fewest


def plain_indexes(sets: Array, orders: Array, cells: int) -> Array:
    """By set and order."""
    _, occupied = np.nonzero(sets[:, None] >> np.arange(cells) & 1)
    weights = cells ** np.argsort(orders)  # of the tile in each place
    return occupied.reshape(len(sets), -1) @ weights.T


def bytes_to_build(pattern: Pattern) -> float:
    """At most."""
    tiles = len(pattern.homes)
    regions = min(1 + 4 * tiles / pattern.cells, 3.1)  # a bound on the mean for a set, on every board that we take
    for_an_order = 4 * tiles**2 + 16 * tiles  # `reorderings`
    return pattern.size + regions * pattern.placings + for_an_order * math.factorial(tiles)


def build(pattern: Pattern, report: Callable[[float], None]) -> Array:
    """The table. `report` is told now and then what share of the search is done."""
    orders = all_orders(len(pattern.homes))
    search = begin(pattern, orders)
    ends = [*range(0, len(search.sets), SLICE // len(orders) + 1), len(search.sets)]
    slices = list(itertools.pairwise(ends))

    expanded = 0
    for depth in itertools.count():
        before = expanded
        for start, stop in slices:
            expanded += expand_layer(search, depth, start, stop)
            report(expanded / search.moves.size)
        if expanded == before:
            break

    table = np.zeros(pattern.size, "u1")
    for start, stop in slices:
        fewest = fewest_moves(search, start, stop)
        if pattern.compact:
            table[start * len(orders) : stop * len(orders)] = fewest.ravel()
        else:
            table[plain_indexes(search.sets[start:stop], orders, pattern.cells)] = fewest
    return table
