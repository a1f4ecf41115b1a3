"""The entry point. It imports little, so that --help is quick."""

import gc
import io
import os
import sys

from experiments import interrupts

HELP = """\
searchlab: compare search strategies, check the textbook's claims, write the report.

  searchlab -m strategy=bfs,dfs,astar
  searchlab -m strategy=astar,idastar heuristic=misplaced,manhattan instances=200 seed=7
  searchlab strategy=bfs problem.start=283104765 problem.goal=123804765 trace=true
  searchlab problem=graph problem.file=romania strategy=ucs
  searchlab -m problem=jugs.py:Jugs strategy=bfs,iddfs
  searchlab experiment=admissibility lang=zh
  searchlab --play [FILE.py ...]     draw, watch and play in a browser; port=N browser=false

Commas sweep. The main keys:
  problem= strategy= heuristic=   a name or FILE.py:NAME; settings as in strategy.weight=2
  problem.file= .start= .goal= .size=     instances= seed= repeats=
  convention= convention.goal_test= .duplicates= .reopen= .ties= .order= .dfs_child=
  limits.seconds= .expanded= .evaluated= .memory_mb=     for each run
  out=DIR     where results go; run the same command again to resume
  trace=true  record every step;  answer=ORDER  check an order of expansion
  exercise=true  a question for each student, and the key
  mark=astar  mark the files of strategy='class/*.py:astar'
  report=false  lang=zh  jobs=N  backend=dask
  report=DIR  write a folder's report again;  replay=DIR  run it again and compare
  compare=A,B one report from several folders

  --list [problems|strategies|heuristics|experiments|options]   --cfg   --version
  --config-dir DIR   your own options, such as DIR/strategy/w5.yaml
"""


class Pipe(io.TextIOWrapper):
    """If its reader leaves, as `head` does, the rest is dropped. The command goes on, and writes its report."""

    def write(self, text: str) -> int:
        try:
            return super().write(text)
        except BrokenPipeError:
            self._drop_the_rest()
            return len(text)

    def flush(self) -> None:
        try:
            super().flush()
        except BrokenPipeError:
            self._drop_the_rest()

    def _drop_the_rest(self) -> None:
        os.dup2(os.open(os.devnull, os.O_WRONLY), self.fileno())


def _let_chinese_through(stream: io.TextIOWrapper) -> None:
    """A file or a pipe gets UTF-8 if its own encoding has no Chinese. A terminal gets what it can show."""
    if not stream.isatty() and not "中".encode(stream.encoding, "ignore"):
        stream.reconfigure(encoding="utf-8")
    stream.reconfigure(errors="replace")


def main() -> None:
    interrupts.listen()
    gc.set_threshold(1_000_000)  # nearly all that the command makes lives to its end, so collecting is wasted time
    arguments = sys.argv[1:]
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            _let_chinese_through(stream)
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout = Pipe(sys.stdout.buffer, sys.stdout.encoding, "replace", write_through=sys.stdout.write_through)
    if {"-h", "--help"} & set(arguments):
        print(HELP, end="", flush=True)
        return
    from experiments.cli.commands import run

    status = run(arguments)
    gc.freeze()  # and so is collecting at exit
    sys.exit(status)
