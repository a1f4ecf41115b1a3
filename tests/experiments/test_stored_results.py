"""Every version must open, report on and replay the results folders of those before it.

A folder under stored/ is never written again. When the format changes, add one beside it, made in an empty folder from
the files in its inputs/ by the command in its config.yaml.
"""

import shutil
from pathlib import Path

import pytest

FOLDERS = sorted(Path(__file__).with_name("stored").glob("format_*"))
KEPT = ("run", "problem", "instance", "strategy", "heuristic", "status", "cost", "optimal_cost", "expanded", "seconds")


@pytest.fixture(params=FOLDERS, ids=lambda folder: folder.name)
def folder(request, lab):
    return shutil.copytree(request.param, lab.folder / "out")


def test_the_first_format_is_kept():
    assert FOLDERS[0].name == "format_1"


def test_a_stored_folder_gives_its_report(lab, folder):
    before, solutions = lab.rows(), (folder / "solutions.jsonl").read_text()
    lab.run("report=out")
    assert [[row[key] for key in KEPT] for row in lab.rows()] == [[row[key] for key in KEPT] for row in before]
    assert {row["strategy"]: row["cost"] for row in before} == {"bfs": "9", "ucs": "8", "astar": "8"}
    assert (folder / "solutions.jsonl").read_text() == solutions
    verdicts = {claim["claim"]: claim["verdict"] for claim in lab.claims()}
    assert (verdicts["admissible"], verdicts["ucs_optimal"]) == ("proved", "held")
    assert "mine.py:h" in (folder / "report.html").read_text(encoding="utf-8")


def test_a_stored_folder_keeps_its_traces(lab, folder):
    def traces():
        return {path.name: path.read_bytes() for path in (folder / "traces").iterdir()}

    before = traces()
    lab.run("report=out")
    assert len(before) == 6 and traces() == before


@pytest.mark.parametrize("reported", [False, True])
def test_a_stored_folder_replays(lab, folder, reported):
    if reported:
        lab.run("report=out")
    said = lab.run("replay=out", "trust=true").stdout
    assert "every deterministic column of 3 runs is the same" in said
    assert "is not the file that the sweep ran on" not in said
