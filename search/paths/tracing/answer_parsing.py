"""Reads an order of expansion as people type it, or as their programs print it."""

import os
import re
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from search import files
from search.errors import InputError
from search.formulation import State
from search.paths.problem import Problem
from search.paths.problems.tiles.puzzle import Puzzle

MAX_STATES, MAX_LETTERS = 20_000, 2_000_000
WORD = re.compile(r"""[^\s,;、/()\[\]{}'"]+""")
NUMBERING = re.compile(r"^[ \t]*(?:#.*|(?:step\s*)?\d+(?:[.):][ \t]+|、(?![ \t]*\d)))", re.MULTILINE | re.IGNORECASE)
REMARK = re.compile(r"(?<=\w) ?\([^()]*\)")  # as in S(0) A (f=5)
ARROWS = r"\n|;|、|-+>|=>|→"
SEPARATORS = [r"\n", r"\n\s*\n", ARROWS, ARROWS + r"|(?<=[)\]])(?![\s,]*[)\]])", ARROWS + "|,", ARROWS + r"|[,\s]"]
SEPARATORS += [ARROWS + r"|[,\-–—>]"]


def text_of(answer: str | os.PathLike[str]) -> str:
    """The answer itself, or the text of the file that it names."""
    path = os.path.expanduser(answer)  # noqa: PTH111 (pathlib fails on text that no path could be)
    named = isinstance(answer, os.PathLike) or re.fullmatch(r"[^\n,;]+\.(txt|csv|md|out|log)", path, re.IGNORECASE)
    text = files.read_text(Path(path)) if named or os.path.isfile(path) else str(answer)  # noqa: PTH113
    if len(text) > MAX_LETTERS:
        raise InputError(f"The answer has {len(text):,} characters. The limit is {MAX_LETTERS:,}.")
    if not text.strip():
        raise InputError(f"The answer '{answer}' is empty. List the nodes in the order of their expansion.")
    return text


class Reader:
    """Knows the states of a problem by their keys: the spellings without brackets, commas and needless capitals."""

    def __init__(self, problem: Problem, known: Iterable[tuple[str, State]]) -> None:
        known = list(known)
        self.board = len(problem.start) if isinstance(problem, Puzzle) else 0
        self.any_case = len({name.casefold() for name, _ in known}) == len({name for name, _ in known})
        self.known = {key for name, state in known for key in self.keys(name, state)}
        self.longest = max(len(WORD.findall(f"{spelling}")) for pair in known for spelling in pair)

    def key(self, spelling: str) -> str:
        spelling = re.sub(r"\(\)|\[]", "∅", unicodedata.normalize("NFKC", spelling))
        words = WORD.findall(spelling.casefold() if self.any_case else spelling)
        if self.board:
            return re.sub("[_x*□]", "0", ("" if self.board <= 10 else " ").join(words))
        return " ".join(words)

    def keys(self, name: str, state: State) -> set[str]:
        return {self.key(name), self.key(str(state))}

    def read(self, answer: Any) -> list[str]:
        """Each state as it was typed. Text is split in the way that gives the largest share of known states."""
        if isinstance(answer, str | os.PathLike):
            text = NUMBERING.sub("", unicodedata.normalize("NFKC", text_of(answer))).rstrip(" \n.。")
            ways = [re.split(separator, text) for separator in SEPARATORS] + [words := [*self._by_words(text)]]
            ways += [[*words[0]]] if len(words) == 1 else []  # SABG
            ways += [[*self._by_words(REMARK.sub(" ", text))]]
            ways = [
                [item.strip(" ,\n\t") for item in way if re.search(r"[^\s,;()\[\]]|\(\)|\[]", item)] for way in ways
            ]
            items = max(ways, key=self._share)
            items = items if self._share(items) else words
        else:
            items = [str(state) for state in answer]
        if not 0 < len(items) <= MAX_STATES:
            raise InputError(f"An answer lists 1 to {MAX_STATES:,} states, and this one has {len(items):,}.")
        return items

    def _share(self, items: list[str]) -> float:
        head = items[:200]
        return sum(self.key(item) in self.known for item in head) / max(1, len(head))

    def _by_words(self, text: str) -> Iterator[str]:
        """With nothing to part the states, take the most words that make one. A board has a fixed length."""
        words, first = WORD.findall(re.sub(ARROWS, " ", text)), 0
        size = self.board if self.board > 10 else 0
        while first < len(words):
            spans = [" ".join(words[first : first + count]) for count in range(min(self.longest, 30), 0, -1)]
            fitting = (s for s in spans if self.key(s) in self.known or 0 < self.board == len(self.key(s)))
            item = " ".join(words[first : first + size]) if size else next(fitting, words[first])
            first += len(item.split())
            yield item
