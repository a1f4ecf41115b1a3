"""Games in the harness: checking lines of play, the plain minimax that judges values, and matches."""

import functools
from collections.abc import Callable, Iterator
from itertools import combinations
from typing import Any

from experiments.judging.own_heuristics import Observed, protected
from experiments.judging.promises import is_own, promises
from experiments.judging.stated import Stated, asked, is_users, optimum_facts
from experiments.loading.loader import ObjectLoader
from experiments.specs import Config, Job, fingerprint
from search import Limits, heuristics
from search.errors import BadSolution
from search.games import judge
from search.games.game import Game, legal_moves
from search.games.match import Player, play
from search.games.own_strategy import OwnResult, depth_limit
from search.games.problems.tree import GameTree
from search.games.result import GameResult, SampledResult
from search.games.solving import checked_evaluation
from search.instances import Instance

USUAL_STRATEGY = "alphabeta"
MOST_LEAVES = 2**62  # that are recorded

heuristic_names = heuristics.names


def usual_heuristic(game: Any, settings: dict[str, Any]) -> str:
    return heuristics.usual_name(game)


def record(result: GameResult) -> tuple[dict[str, Any], list[Any] | None]:
    """A line that reaches the end of the game must be worth the value."""
    game = result.problem
    line = result.variation
    columns: dict[str, Any] = {"value": result.value, "move": None, "exact": result.exact, "passes": result.passes}
    if line:
        columns["move"] = line[0] if isinstance(line[0], int) else str(line[0])
    if isinstance(result, OwnResult):  # its claim judges its value
        columns |= {f"own_{name}": value for name, value in result.own_counters.items()}
        return columns | {"passes": None}, line
    end = game.after(line or [])
    if isinstance(result, SampledResult):  # its value is a mean over many lines
        if result.visits:
            columns |= {"most_visits": max(result.visits), "fewest_visits": min(result.visits)}
        return columns | {"passes": None}, line
    if line is not None and not legal_moves(game, end):
        scale = 1 if result.depth is None else game.win_scale
        worth = game.sign * (-1) ** len(line) * game.utility(end) * scale
        if worth != result.value:
            raise BadSolution(f"The search reported the value {result.value}, but its line of play is worth {worth}.")
    return columns, line


def depth_of(config: Config) -> int | None:
    return depth_limit(config.promises.get("defaults", {}) | config.settings)


def questions(configs: list[Config]) -> Iterator[tuple[str, dict[str, Any]]]:
    for config in configs:
        question = {"to_the_end": depth_of(config) is None}
        if is_own(config):
            question["each_move"] = True
        elif promises(config, "best_move_in_the_limit"):
            question["each_reward"] = True
        yield config.key, question


def truth(instance: Instance, question: dict[str, Any], go_on: Callable[[], bool]) -> dict[str, Any]:
    """The value of the game. A search to a depth is judged by `minimax` instead."""
    game = instance.problem
    facts: dict[str, Any] = {"start": game.describe(game.start)}
    if not question["to_the_end"]:
        return facts
    if isinstance(game, GameTree) and game.shape:
        branching, depth = game.shape
        facts["best_case_leaves"] = branching ** ((depth + 1) // 2) + branching ** (depth // 2) - 1
    solution = functools.cache(lambda: judge.solution(game, None, heuristics.zero, go_on))
    if question.get("each_move") and (found := solution()):
        facts |= _each_move(found)
    if question.get("each_reward") and (found := solution()):
        facts["move_values"] = {str(move): _reward(game, value) for move, value in found.moves}
    recheck = question.get("recheck")
    if instance.published is not None and not recheck:
        return facts | optimum_facts(None, Stated(instance.published, instance.source))

    known = asked(game, "known_optimum")
    stated = None
    if known and is_users(game, "known_optimum"):
        stated = None if recheck else Stated(*known, by="known_optimum")
        known = None
    if found := solution():
        known = known or (found.value, "plain minimax")
        facts["minimax_leaves"] = min(found.leaves, MOST_LEAVES)
    return facts | optimum_facts(known, stated)


def _each_move(found: judge.Solution) -> dict[str, Any]:
    """What a user's strategy is judged by."""
    return {"minimax_value": found.value, "move_values": {str(move): value for move, value in found.moves}}


def _reward(game: Game, value: float) -> float:
    """What playouts aim at, for the player to move."""
    value *= game.sign
    return (value > 0) - (value < 0) if game.wins_only else value


def studies(configs: list[Config]) -> Iterator[Job]:
    for config in configs:
        for place in range(config.dataset.size) if depth_of(config) else ():
            yield Job(minimax_id(config, place), "minimax", config, place)


def minimax_id(config: Config, place: int) -> str:
    name = "minimax of each move" if is_own(config) else "minimax"
    return fingerprint(name, config.dataset.key, config.heuristic_key, depth_of(config), place)


def minimax(job: Job, loader: ObjectLoader, go_on: Callable[[], bool]) -> dict[str, Any]:
    """The value to a depth and, to judge a user's strategy, the value of each move.

    They mean nothing if the evaluation is `unsteady`, as a random one is.
    """
    game = loader.instance(job.config.dataset, job.place).problem
    evaluation = Observed(checked_evaluation(game, loader.heuristic(job.config, game)))
    with protected(job.config, game):
        found = judge.solution(game, depth_of(job.config), evaluation, go_on)
        if evaluation.unsteadiness(game):
            return {"unsteady": True}
    if found is None:
        return {}
    facts: dict[str, Any] = {"minimax_value": found.value, "minimax_leaves": min(found.leaves, MOST_LEAVES)}
    if is_own(job.config):
        facts |= _each_move(found)
        facts["needs_estimates"] = bool(evaluation.first)
    return facts


def matches(configs: list[Config]) -> Iterator[Job]:
    """Each pair of configurations meets on each instance."""
    for one, other in combinations(configs, 2):
        for place in range(min(one.dataset.size, other.dataset.size)):
            yield Job(fingerprint("match", one.key, other.key, place), "match", one, place, other)


def match(job: Job, loader: ObjectLoader, go_on: Callable[[], bool]) -> dict[str, Any]:
    """Two games, one from each side. `outcomes` are 1, 0 or -1 for the job's config, or None if unfinished."""

    def player(config: Config) -> Player:
        def move(game: Game) -> Any:
            go_on()
            with protected(config, game):
                return loader.search(config, game)(Limits(**config.limits), 0, False).move

        return move

    game = loader.instance(job.config.dataset, job.place).problem
    one = player(job.config)
    other = player(job.extra)
    first = play(game, one, other)
    second = play(game, other, one)
    return {"outcomes": [first, second and -second]}
