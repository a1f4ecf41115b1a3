"""Games and searches as students write them, in our style and in aima-python's."""

import math
from collections import namedtuple


def negamax(game, evaluation, *, depth_limit=None):
    def search(state, depth):
        moves = game.successors(state)
        if not moves:
            return game.utility(state), None
        if depth == depth_limit:
            return evaluation(state), None
        return max(((-search(child, depth + 1)[0], move) for move, child in moves), key=lambda pair: pair[0])

    return search(game.start, 0)


def two_ahead(game, evaluation, depth=2):
    return negamax(game, evaluation, depth_limit=depth)


def first_move(game, evaluation):
    return game.successors(game.start)[0][0]


def boastful(game, evaluation):
    value, move = negamax(game, evaluation)
    return value + 1, move


def one_short(game, evaluation, depth=2):
    return negamax(game, evaluation, depth_limit=depth - 1)


def alpha_beta_cutoff_search(state, game, d=math.inf, eval_fn=None):
    player = game.to_move(state)

    def value(state, alpha, beta, depth):
        if game.terminal_test(state):
            return game.utility(state, player)
        if depth > d:
            return eval_fn(state)
        for action in game.actions(state):
            found = value(game.result(state, action), alpha, beta, depth + 1)
            if depth % 2:
                beta = min(beta, found)
            else:
                alpha = max(alpha, found)
            if alpha >= beta:
                break
        return beta if depth % 2 else alpha

    best = None
    alpha = -math.inf
    for action in game.actions(state):
        found = value(game.result(state, action), alpha, math.inf, 1)
        if found > alpha:
            alpha, best = found, action
    return best


def minimax_search(game, state):
    player = state.to_move

    def search(state):
        if game.is_terminal(state):
            return game.utility(state, player), None
        choose = max if state.to_move == player else min
        options = [(search(game.result(state, action))[0], action) for action in game.actions(state)]
        return choose(options, key=lambda pair: pair[0])

    return search(state)


Table = namedtuple("Table", "to_move heaps")


class Matches:
    """Take one or two from a heap. Whoever takes the last wins."""

    def __init__(self, size=4):
        self.initial = Table("A", {"only": size})

    def actions(self, state):
        return [take for take in (1, 2) if take <= state.heaps["only"]]

    def result(self, state, take):
        return Table("B" if state.to_move == "A" else "A", {"only": state.heaps["only"] - take})

    def to_move(self, state):
        return state.to_move

    def terminal_test(self, state):
        return not self.actions(state)

    is_terminal = terminal_test

    def utility(self, state, player):
        return -1 if player == state.to_move else 1
