"""The `lab` fixture: the real command, run as a subprocess in an empty temporary folder."""

import csv
import os
import subprocess
import sys
import textwrap
import time
from pathlib import Path

import psutil
import pytest

RUN = Path(__file__).parents[2] / "run.py"
PATIENCE = 120  # seconds: only a hang takes this long, even on a busy machine with nothing compiled
# One worker, unless a test asks for more: the other cores are busy with other tests.
ENVIRONMENT = {"PYTHONUTF8": "1", "COLUMNS": "200", "LOKY_MAX_CPU_COUNT": "1"}


class Lab:
    def __init__(self, folder):
        self.folder, self.started = folder, []

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text), encoding="utf-8")
        return path

    def start(self, *arguments, env=None, **options):
        """Start the command as a terminal does, in a process group of its own."""
        defaults = {"cwd": self.folder, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
        process = subprocess.Popen(
            [sys.executable, str(RUN), *map(str, arguments)],
            env=os.environ | ENVIRONMENT | (env or {}),
            start_new_session=True,
            **defaults | options,
        )
        self.started.append(process)
        return process

    def finish(self, process, code=0):
        """Wait for a started command, and check that it ends with this exit code (None: any) and no crash."""
        out, err = process.communicate(timeout=PATIENCE)
        assert code in (None, process.returncode), f"exit code {process.returncode}\n{out}\n{err}"
        assert f'File "{RUN}"' not in (err or ""), err
        return subprocess.CompletedProcess(process.args, process.returncode, out, err)

    def run(self, *arguments, code=0, **options):
        """Run the command to its end. The result has `stdout`, `stderr` and `returncode`."""
        return self.finish(self.start(*arguments, **options), code)

    def sweep(self, *arguments, out="out", **options):
        """Run the command with no report, and return the rows of runs.csv."""
        self.run(*arguments, f"out={out}", "report=false", **options)
        return self.rows(out)

    def rows(self, out="out", name="runs.csv"):
        """A table of a results folder, as a dict of texts for each row."""
        with (self.folder / out / name).open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def claims(self, out="out"):
        return self.rows(out, "claims.csv")

    @staticmethod
    def untimed(rows):
        """The rows without the columns that differ from one sweep to the next."""
        return [{key: cell for key, cell in row.items() if not key.endswith("seconds")} for row in rows]

    @staticmethod
    def wait_for(condition):
        deadline = time.monotonic() + PATIENCE
        while not (found := condition()):
            assert time.monotonic() < deadline, "waited in vain"
            time.sleep(0.01)
        return found

    @staticmethod
    def alive(process):
        """Of a psutil.Process. An orphan that has ended may stay listed, as a zombie.

        Its pipes close a moment before it is listed so, but after its memory is gone.
        """
        try:
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE and process.memory_info().rss > 0
        except psutil.NoSuchProcess:
            return False

    def close(self):
        for process in self.started:
            with process:
                process.kill()


@pytest.fixture
def lab(tmp_path):
    lab = Lab(tmp_path)
    yield lab
    lab.close()


@pytest.fixture(scope="module")
def shared_lab(tmp_path_factory):
    """A lab for a module's fixtures, so that several tests can read one sweep."""
    lab = Lab(tmp_path_factory.mktemp("lab"))
    yield lab
    lab.close()
