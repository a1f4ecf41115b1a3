"""A user's file as text, and the line that says what was read from it."""

import gzip
import io
import unicodedata
import zlib
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from search.files import sheets
from search.files.errors import FileError, at
from search.words import Words, both

MAX_BYTES = 512 * 2**20  # also after unpacking
GZIP = b"\x1f\x8b"
UNICODE = ["ascii", "utf_8", "utf_16"]
ENCODINGS = [*UNICODE, "gb2312", "cp1252"]  # text in one seldom fits an earlier one by chance
MAX_CHAOS = 0.2  # charset-normalizer's own limit on how garbled a text may look
NAME_THE_ENCODING = "Save it as UTF-8, or name its encoding, as in problem.encoding=big5."


class Reading(NamedTuple):
    """What was read for an instance: its file and then any that it needs, and one line that says what they held."""

    files: tuple[Path, ...]
    line: Words

    def adding(self, en: str, zh: str) -> "Reading":
        return Reading(self.files, both(f"{self.line['en']}; {en}", f"{self.line['zh']}；{zh}"))


class File:
    """A file that is being read. Its reader notes all that it decided or passed over."""

    def __init__(self, path: Path | str, encoding: str | None = None) -> None:
        self.path = Path(path)
        self.encoding = encoding
        self.notes: list[tuple[str, str]] = []
        self.companions: list[Path] = []  # other files that were read with it

    @classmethod
    def of_text(cls, name: str, text: str) -> "File":
        """Text that a program gave, to be read as if it were a file."""
        file = cls(name)
        file.data, file.text = b"", text
        return file

    def __str__(self) -> str:
        return str(self.path)

    def error(self, cause: str, line: int | None = None) -> FileError:
        return FileError(cause, self, line)

    def note(self, en: str, zh: str) -> None:
        self.notes.append((en, zh))

    def reading(self, en: str, zh: str) -> Reading:
        """What the file held, followed by the notes."""
        name = self.path.name
        reading = Reading((self.path, *self.companions), both(f"{name}: {en}", f"{name}：{zh}"))
        for note in dict.fromkeys(self.notes):
            reading = reading.adding(*note)
        return reading

    @cached_property
    def data(self) -> bytes:
        """The bytes, unpacked if they are gzipped."""
        too_large = self.error(f"is larger than the limit of {MAX_BYTES >> 20} MB.")
        try:
            if self.path.stat().st_size > MAX_BYTES:
                raise too_large
            with self.path.open("rb") as file:
                stream = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(GZIP) else file
                data = stream.read(MAX_BYTES + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise self.error(f"cannot be read ({getattr(error, 'strerror', None) or error}).") from None
        if len(data) > MAX_BYTES:
            raise too_large
        return data

    @cached_property
    def text(self) -> str:
        """With one form of line end, space and accent. A workbook or an array has a line for each row."""
        with at(self):
            text = sheets.as_text(self.data)
        if text is None:
            text = self._decoded()
        return unicodedata.normalize("NFC", text).replace("\xa0", " ").removeprefix("\ufeff")

    def _decoded(self) -> str:
        encoding = str(self.encoding or self._detected_encoding())
        try:
            text = io.TextIOWrapper(io.BytesIO(self.data), encoding).read()
        except (LookupError, ValueError):
            raise self.error(f"is not text in the encoding '{encoding}'. {NAME_THE_ENCODING}") from None
        if "\0" in text:
            raise self.error(f"is not text in a known encoding. {NAME_THE_ENCODING}")
        return text

    def _detected_encoding(self) -> str:
        from charset_normalizer import from_bytes

        # Mazes and matrices look garbled to the library, so Unicode is taken however it looks.
        fitting = from_bytes(self.data, cp_isolation=ENCODINGS, threshold=float("inf"), preemptive_behaviour=False)
        likely = [match.encoding for match in fitting if match.encoding in UNICODE or match.chaos < MAX_CHAOS]
        if not likely:
            raise self.error(f"is not text in UTF-8, UTF-16, GB2312 or Windows-1252. {NAME_THE_ENCODING}")
        encoding = min(likely, key=ENCODINGS.index)
        if encoding not in ("ascii", "utf_8"):
            name = encoding.replace("_", "-")
            self.note(
                f"not UTF-8, so read as {name} (see problem.encoding)",
                f"不是 UTF-8，按 {name} 读取（见 problem.encoding）",
            )
        return encoding


def read_text(path: Path | str) -> str:
    return File(path).text
