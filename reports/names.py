"""The names of the report's files. They are made from settings and labels, which may hold anything."""

import re
import zlib

MAX_LENGTH = 70  # characters of three bytes each still fit the 255 that file systems allow


def file_stem(name: str) -> str:
    """A name that leads into no other folder, on any system."""
    stem = re.sub(r"[^\w.-]", "_", name)
    if len(stem) <= MAX_LENGTH:
        return stem
    return f"{stem[: MAX_LENGTH - 20]}_{zlib.crc32(stem.encode()):08x}"
