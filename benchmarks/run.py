"""Time searchlab beside its peers, on one core, and print the ratios. Both sides must give the same answers.

    SEARCHLAB_DATA=... python benchmarks/run.py [GROUP ...]

See docs/performance.md for the data, and for what each row measures.
"""

import importlib
import os
import platform
import subprocess
import sys
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

import psutil

HERE = Path(__file__).resolve().parent
ONLY_IF_NAMED = {"seven_eight", "twenty_four"}  # they build large tables
GROUPS = {
    "idastar": "tiles", "astar": "tiles", "eight": "tiles", "korf100": "tiles",
    "seven_eight": "tiles", "twenty_four": "tiles",
    "grids": "routes", "graphs": "routes", "python": "plain", "compiled": "own_code",
    "connect4": "games", "mcts": "games", "gomoku": "games", "andor": "games",
    "annealing": "local", "genetic": "local", "tours": "local", "iterated": "local",
    "headline": "commands", "first_runs": "commands", "harness": "commands",
    "strategies": "wide", "sweeps": "wide", "reading": "reading",
}  # fmt: skip


def install_peers() -> None:
    try:
        for name in (HERE / "peers.txt").read_text().split():
            version(name)
    except PackageNotFoundError:
        subprocess.run([sys.executable, "-m", "pip", "install", "-q", "-r", HERE / "peers.txt"], check=True)


def main() -> None:
    chosen = sys.argv[1:] or [group for group in GROUPS if group not in ONLY_IF_NAMED]
    if set(chosen) - GROUPS.keys() or "SEARCHLAB_DATA" not in os.environ:
        sys.exit(f"{__doc__}\nGroups: {' '.join(GROUPS)}")
    install_peers()
    sys.path.insert(0, str(HERE.parent))
    from measuring import SECTIONS, use_cores

    use_cores(1)
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # the libraries have their bytecode, and so does an installed copy
    rows = []
    for group in chosen:
        for row in getattr(importlib.import_module(GROUPS[group]), group)():
            print(row.markdown(), file=sys.stderr, flush=True)
            rows.append(row)
    print(f"{platform.system()} {platform.machine()}, {psutil.cpu_count()} cores, Python {platform.python_version()}")
    for section, header in SECTIONS.items():
        if lines := [row.markdown() for row in rows if row.section == section]:
            print(f"\n### {section}\n\n| {header} |", "|---" * (header.count("|") + 1) + "|", *lines, sep="\n")


if __name__ == "__main__":
    main()
