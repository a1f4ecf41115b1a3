"""The manual's `sh` and `python` blocks run as typed, and its links lead somewhere."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from experiments.cli.commands import run

ROOT = Path(__file__).parent.parent
PAGES = [*sorted(ROOT.glob("README*.md")), *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_page(page, tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    text = page.read_text(encoding="utf-8")
    for link in re.findall(r"\]\(([^)#:]+)[)#]", text):
        assert (page.parent / link).exists(), link
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    for block in (token for token in MarkdownIt().parse(text) if token.type == "fence"):
        if name := re.match(r"# (\S+\.\w+)\n", block.content):  # a file that the reader is told to save
            (tmp_path / name[1]).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name[1]).write_text(block.content, encoding="utf-8")
        elif block.info == "python":
            exec(block.content, {"__name__": "example"})
        elif block.info == "sh":
            for command, *arguments in (
                shlex.split(line, comments=True) for line in block.content.splitlines() if line
            ):
                assert (command, run(arguments)) == ("searchlab", 0), arguments
    assert not re.search("Warning|Traceback|could not", capfd.readouterr().err)
