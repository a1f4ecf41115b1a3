"""Made-up classes. Each wrong submission is a right one with an edit, and has the words that its reason must hold.

`python classes.py FOLDER 100` writes a class of that size.
"""

import sys
from itertools import cycle, islice
from pathlib import Path

ASTAR = """
import heapq
from itertools import count

def solve(problem, heuristic):
    ticket = count()
    best = {problem.start: 0}
    frontier = [(heuristic(problem.start), next(ticket), 0, problem.start, [])]
    while frontier:
        _, _, g, state, actions = heapq.heappop(frontier)
        if g > best[state]:
            continue
        if problem.is_goal(state):
            return actions
        for action, child, cost in problem.successors(state):
            new = g + cost
            if child not in best or new < best[child]:
                best[child] = new
                heapq.heappush(frontier, (new + heuristic(child), next(ticket), new, child, actions + [action]))
    return None
"""
LISTS = """
def solve(problem, heuristic):
    g, parent, opened = {problem.start: 0}, {}, [problem.start]
    while opened:
        state = min(opened, key=lambda s: (g[s] + heuristic(problem, s), -g[s]))
        opened.remove(state)
        if problem.is_goal(state):
            actions = []
            while state in parent:
                actions.insert(0, next(a for a, child, _ in problem.successors(parent[state]) if child == state))
                state = parent[state]
            return actions
        for _, child, cost in problem.successors(state):
            if g[state] + cost < g.get(child, float("inf")):
                g[child], parent[child] = g[state] + cost, state
                if child not in opened:
                    opened.append(child)
"""
NILSSON = """
def solve(problem, heuristic):
    best, opened, children = {problem.start: (0, [])}, [problem.start], {}

    def offer(state):
        for action, child, cost in children[state]:
            if child not in best:
                opened.append(child)
            elif best[child][0] <= best[state][0] + cost:
                continue
            best[child] = best[state][0] + cost, best[state][1] + [action]
            if child in children:
                offer(child)

    while opened:
        opened.sort(key=lambda s: best[s][0] + heuristic(s))
        state = opened.pop(0)
        if problem.is_goal(state):
            return best[state][1]
        children[state] = list(problem.successors(state))
        offer(state)
"""
QUEUE = """
def solve(problem, heuristic):
    frontier, seen = [(problem.start, [])], {problem.start}
    while frontier:
        state, actions = frontier.pop(0)
        if problem.is_goal(state):
            return actions
        for action, child, _ in problem.successors(state):
            if child not in seen:
                seen.add(child)
                frontier.append((child, actions + [action]))
"""
RECURSIVE = """
def solve(problem, heuristic):
    def visit(path):
        if problem.is_goal(path[-1]):
            return []
        for action, child, _ in problem.successors(path[-1]):
            if child not in path and (rest := visit(path + [child])) is not None:
                return [action] + rest
    return visit([problem.start])
"""
IDASTAR = """
def solve(problem, heuristic):
    def visit(path, g):
        if (f := g + heuristic(path[-1])) > bound:
            over.append(f)
            return None
        if problem.is_goal(path[-1]):
            return []
        for action, child, cost in problem.successors(path[-1]):
            if child not in path and (rest := visit(path + [child], g + cost)) is not None:
                return [action] + rest
    over = [0]
    while over:
        bound, over = min(over), []
        if (found := visit([problem.start], 0)) is not None:
            return found
"""
BIDIRECTIONAL = """
def solve(problem):
    sides = problem, problem.reversed()
    paths = [{start: (0, [start]) for start in side.starts()} for side in sides]
    opened = [set(side.starts()) for side in sides]
    while True:
        both = [(paths[0][state], paths[1][state]) for state in paths[0] if state in paths[1]]
        met = [(g + rest, way + back[-2::-1]) for (g, way), (rest, back) in both]
        if not all(opened):
            break
        tops = [min((paths[i][state][0], state) for state in opened[i]) for i in (0, 1)]
        if met and min(met)[0] <= tops[0][0] + tops[1][0]:
            break
        i = tops[1][0] < tops[0][0]
        g, state = tops[i]
        opened[i].remove(state)
        for _, child, cost in sides[i].successors(state):
            if child not in paths[i] or g + cost < paths[i][child][0]:
                paths[i][child] = g + cost, paths[i][state][1] + [child]
                opened[i].add(child)
    return min(met)[1][1:] if met else None
"""


def edit(text, *changes):
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text, old
        text = text.replace(old, new)
    return text


F = "new + heuristic(child)"
BETTER = "if child not in best or new < best[child]:"
STALE = "        if g > best[state]:\n            continue\n"
GOAL = "        if problem.is_goal(state):\n            return actions\n"
PUSH = "                best[child] = new\n"
BEGIN = "    ticket = count()\n"
UCS = edit(ASTAR, F, "new")
GREEDY = edit(ASTAR, F, "heuristic(child)", BETTER, "if child not in best:")
CLOSED = edit(
    ASTAR,
    *(BEGIN, BEGIN + "    closed = set()\n"),
    *(STALE, "        if state in closed:\n            continue\n        closed.add(state)\n"),
    *(BETTER, "if True:"),
)
EARLY = PUSH + "                if problem.is_goal(child):\n                    return actions + [action]\n"

RIGHT = {
    "lazy": ASTAR,
    "newest_first": edit(ASTAR, "next(ticket)", "-next(ticket)"),
    "random_ties": edit(ASTAR, "next(ticket)", "__import__('random').random()"),
    "stale_copies": edit(ASTAR, STALE, ""),
    "pathmax": edit(ASTAR, "_, _, g", "f, _, g", F, f"max(f, {F})"),
    "lists": LISTS,
    "nilsson": NILSSON,
    "tries_itself": ASTAR + "import search\nprint(search.solve(search.Graph('romania'), solve, 'zero').cost)\n",
    "chatty": edit(ASTAR, GOAL, "        print('<b>at</b>', state)\n" + GOAL),
}
WRONG = {
    "ucs": (UCS, "comes first"),
    "greedy": (GREEDY, "comes first"),
    "weighted": (edit(ASTAR, F, "new + 2 * heuristic(child)"), "comes first"),
    "parents_h": (edit(ASTAR, F, "new + heuristic(state)"), "comes first"),
    "first_way": (edit(ASTAR, BETTER, "if child not in best:"), "has seen one with g=3"),
    "early_goal": (edit(ASTAR, PUSH, EARLY), "least cost is 3"),
    "steps": (edit(ASTAR, "g + cost", "g + 1"), "least cost is 3"),
    "whole_costs": (edit(ASTAR, "g + cost", "g + int(cost)"), "comes first"),
    "never_reopens": (CLOSED, "least cost is 6"),
    "no_closed": (
        edit(ASTAR, STALE, "", BETTER, "if True:", "actions + [action]", "actions[:9] + [action]"),
        "not ended",
    ),
    "empty_for_none": (edit(ASTAR, "return None", "return []"), "not a goal"),
    "start_is_goal": (edit(ASTAR, "return actions", "return actions or None"), "no solution"),
    "states": (edit(ASTAR, "problem.start, [])", "problem.start, [problem.start])"), "Return the actions"),
    "ties_crash": (edit(ASTAR, "next(ticket)", "object()"), "TypeError"),
    "idastar": (IDASTAR, "not in OPEN"),
    "solver": ("import search\ndef solve(p, h):\n    return search.solve(p, 'astar', h).actions\n", "own solver"),
    "syntax": ("def solve(problem, heuristic)\n", "SyntaxError"),
    "misnamed": (edit(ASTAR, "def solve", "def slove"), "slove"),
    "exits": ("import sys\nsys.exit(3)\n", "SystemExit"),
    "dies": ("import os\ndef solve(p, h):\n    print('last words')\n    os._exit(7)\n", "exit code 7"),
    "a_vandal": ("import heapq\nheapq.heappop = heapq.heappush = None\ndef solve(p, h): ...\n", ""),
}

ALPHABETA = """
from math import inf

def solve(game, evaluation):
    def value(state, alpha, beta):
        moves = list(game.successors(state))
        if not moves:
            return game.utility(state), None
        best, choice = -inf, None
        for move, child in moves:
            worth = -value(child, -beta, -alpha)[0]
            if worth > best:
                best, choice = worth, move
            alpha = max(alpha, best)
            if alpha >= beta:
                break
        return best, choice
    return value(game.start, -inf, inf)
"""
TEXTBOOK = """
def solve(state, game):
    player = game.to_move(state)

    def value(state, alpha, beta, is_max):
        if game.terminal_test(state):
            return game.utility(state, player)
        for action in game.actions(state):
            worth = value(game.result(state, action), alpha, beta, not is_max)
            alpha, beta = (max(alpha, worth), beta) if is_max else (alpha, min(beta, worth))
            if alpha >= beta:
                break
        return alpha if is_max else beta

    best, choice = float("-inf"), None
    for action in game.actions(state):
        if (worth := value(game.result(state, action), best, float("inf"), False)) > best:
            best, choice = worth, action
    return choice
"""
ON_A_BOARD = """
def solve(board):
    def value(board, sign, alpha, beta):
        if terminal(board):
            return sign * utility(board), None
        best = -2, None
        for action in actions(board):
            worth = -value(result(board, action), -sign, -beta, -alpha)[0]
            if worth > best[0]:
                best = worth, action
            alpha = max(alpha, worth)
            if alpha >= beta:
                break
        return best
    return value(board, 1 if player(board) == X else -1, -2, 2)[1]
"""
MINIMAX = edit(ALPHABETA, "alpha >= beta", "False")
RIGHT_GAMES = {
    "negamax": ALPHABETA,
    "strict": edit(ALPHABETA, "alpha >= beta", "alpha > beta"),
    "from_the_right": edit(ALPHABETA, "in moves:", "in moves[::-1]:"),
    "shuffled": edit(ALPHABETA, "in moves:", "in __import__('random').sample(moves, len(moves)):"),
    "only_the_move": edit(ALPHABETA, "-inf, inf)", "-inf, inf)[1]"),
    "aima": TEXTBOOK,
}
WRONG_GAMES = {
    "minimax": (MINIMAX, "cuts off"),
    "shallow": (edit(ALPHABETA, "-beta, -alpha", "-inf, -best"), "cuts off"),
    "root_forgets": (edit(TEXTBOOK, "action), best,", "action), float('-inf'),"), "cuts off"),
    "no_swap": (edit(ALPHABETA, "-beta, -alpha", "alpha, beta"), "At step"),
    "no_sign": (edit(ALPHABETA, "= -value", "= value"), "true value"),
    "from_zero": (edit(ALPHABETA, "= -inf, None", "= 0, moves[0][0]"), "true value"),
    "small_infinity": (edit(ALPHABETA, "from math import inf", "inf = 999"), "-999"),
    "cuts_too_soon": (edit(ALPHABETA, "alpha >= beta", "alpha <= beta"), "leaves out"),
    "last_tie": (edit(ALPHABETA, "worth > best", "worth >= best"), "not the best"),
    "last_move": (edit(ALPHABETA, "return best, choice", "return best, move"), "not the best"),
    "only_the_value": (edit(ALPHABETA, "-inf, inf)", "-inf, inf)[0]"), ""),
    "solver": ("import search\ndef solve(game):\n    return search.solve(game, 'alphabeta').move\n", "own solver"),
}


def write(folder, submissions):
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in submissions.items():
        (folder / f"{name}.py").write_text(text, encoding="utf-8")


def astar_class():
    return RIGHT | {name: text for name, (text, _) in WRONG.items()}


if __name__ == "__main__":
    chosen = islice(cycle(astar_class().items()), int(sys.argv[2]))
    write(Path(sys.argv[1]), {f"{name}_{number}": text for number, (name, text) in enumerate(chosen)})
