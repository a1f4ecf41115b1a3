"""The processes that do the page's jobs. Code that hangs or exits takes only one of these with it."""

import os
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor
from contextlib import suppress

from joblib.externals import loky

from experiments.loading import user_code
from experiments.playground import searching
from experiments.playground.setups import Answer, Setup
from experiments.running import child
from experiments.running.process import ENVIRONMENT, start_trackers
from reports import chinese
from search.errors import InputError
from search.words import both

PLAIN_SECONDS = 10
COMPILED_SECONDS = 60  # with time to compile

Job = Callable[[Setup], Answer]


class Worker:
    """One that does not compile runs the loops as Python, so a small problem never waits for Numba."""

    def __init__(self, compiles: bool) -> None:
        self.seconds: float = COMPILED_SECONDS if compiles else PLAIN_SECONDS
        self._environment = ENVIRONMENT if compiles else ENVIRONMENT | {"NUMBA_DISABLE_JIT": "1"}
        self._thread = ThreadPoolExecutor(1)  # jobs take turns, and on Linux a process ends with its starting thread
        self._thread.submit(self._start).result()

    def do(self, job: Job, setup: Setup) -> Answer:
        """Whatever goes wrong is the answer's `error`."""
        return self._thread.submit(self._do, job, setup).result()

    def close(self) -> None:
        self._process.shutdown(kill_workers=True)
        self._thread.shutdown(cancel_futures=True)

    def _start(self) -> None:
        start_trackers()
        self._process = loky.ProcessPoolExecutor(
            1, initializer=child.start, initargs=(os.getpid(),), env=self._environment
        )
        self._ready = self._process.submit(_warm_up)

    def _do(self, job: Job, setup: Setup) -> Answer:
        try:
            self._ready.result()  # starting is no part of a job's time
            answer: Answer = self._process.submit(_perform, job, setup).result(self.seconds)
            return answer
        except TimeoutError:
            fault = both(
                f"This took over {self.seconds:g} seconds, and was stopped. Is there a loop that never ends?",
                f"运行超过 {self.seconds:g} 秒，已被中止。是否有死循环？",
            )
        except BrokenExecutor:
            fault = both("The code ended its process.", "代码结束了它所在的进程。")
        self._process.shutdown(kill_workers=True)
        self._start()
        return {"error": fault[setup.lang]}


def _warm_up() -> None:
    """Import and do once what every first job needs."""
    with suppress(InputError):  # a file called romania may be in the way
        searching.run(Setup(problem="graph"))


def _perform(job: Job, setup: Setup) -> Answer:
    try:
        return job(setup)
    except BaseException as error:  # the user's code may call sys.exit
        return {"error": chinese.shown(user_code.explain(error), setup.lang)}
