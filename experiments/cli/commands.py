"""From arguments to an exit code."""

import sqlite3
import sys

from experiments import interrupts, workflow
from experiments.planning.arguments import parse
from experiments.planning.composing import Command
from experiments.planning.planner import Planner
from search import InputError, __version__

OK, FAILED, BAD_INPUT = 0, 1, 2


def run(arguments: list[str]) -> int:
    try:
        status = _dispatch(arguments)
    except InputError as error:
        print(f"Error: {error}", file=sys.stderr)
        return BAD_INPUT
    except (OSError, sqlite3.Error) as error:
        print(f"Error: {error}", file=sys.stderr)
        return FAILED
    return interrupts.EXIT_CODE if interrupts.asked.is_set() else status


def _dispatch(arguments: list[str]) -> int:
    if "--version" in arguments:
        print(f"searchlab {__version__}")
        return OK
    if "--play" in arguments:
        from experiments.playground.serving import play

        play([argument for argument in arguments if argument != "--play"])
        return OK
    request = parse(["--list", *arguments[1:]] if arguments[:1] == ["list"] else arguments)
    if request.lists is not None:
        from experiments.cli.listing import show

        show(request.lists, request.config_dirs)
        return OK
    command = Command(request)
    if request.show_config:
        from experiments.store.publishing import resolved_config

        print(resolved_config(workflow.make_plan(Planner(command))), end="")
        return OK
    return FAILED if workflow.execute(command).failed else OK
