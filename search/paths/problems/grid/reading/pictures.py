"""A picture of a maze, with a cell for each pixel. A dark pixel is the mark 1, and a light one 0."""

import io
import re
import warnings

import numpy as np

from search.errors import InputError
from search.files import File
from search.paths.problems.grid.reading.contents import Sketch, refuse_large

# How a file begins, by Pillow's name for its format.
FORMATS = {
    "PNG": rb"\x89PNG",
    "GIF": rb"GIF8[79]a",
    "JPEG": rb"\xff\xd8\xff",
    "BMP": rb"BM.{4}\0\0\0\0",
    "TIFF": rb"II[*+]\0|MM\0[*+]",
    "PPM": rb"P[1-6](?:(?:\s|#[^\r\n]*+)++\d++){2}\s",  # also PBM and PGM. A text maze has no size after its P
}
SIGNATURE = re.compile(b"|".join(FORMATS.values()), re.DOTALL)
MAX_TINT = 96  # of 255: by how much red, green and blue may differ in a grey


def read_picture(file: File, wall: str | None) -> Sketch:
    pixels = _pixels(file)
    brightest = pixels.max(axis=2)
    coloured = np.argwhere(brightest - pixels.min(axis=2) > MAX_TINT)
    if len(coloured) and wall is None:
        y, x = coloured[0]
        raise file.error(
            f"has colours, as at {x},{y}, and their meaning is not known. To take dark pixels as walls and all "
            "bright ones as free, give problem.wall=1, with problem.start and problem.goal."
        )
    dark = brightest < 128
    if dark.min() == dark.max() and brightest.min() < brightest.max():
        raise file.error(
            "has shades that are all dark or all light, so its walls are not known. Save it in black and white."
        )
    file.note("a cell for each pixel", "每个像素是一格")
    return Sketch(file, dark.view("u1") + ord("0"), [])


def _pixels(file: File) -> np.ndarray:
    """Red, green and blue, on white where the picture is transparent."""
    from PIL import Image

    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(file.data), formats=[*FORMATS]) as picture:
            refuse_large(file, *picture.size)  # before it is unpacked
            if picture.mode.startswith(("I", "F")):  # 16 or more bits of grey, which Pillow would clip
                grey = np.ceil(np.asarray(picture, "f4") / 257)  # rounded up, so that 0 and 1 still differ
                return grey.clip(0, 255).astype("u1")[:, :, None]
            paper = Image.new("RGBA", picture.size, "white")
            paper.alpha_composite(picture.convert("RGBA"))
    except InputError:
        raise
    except Exception as error:  # Pillow raises many kinds for a damaged file
        raise file.error(f"cannot be read as a picture ({error}).") from None
    return np.asarray(paper)[:, :, :3]
