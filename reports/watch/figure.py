"""A picture, such as a search tree, as SVG, PNG and PDF."""

from functools import lru_cache
from pathlib import Path

import numpy as np
from matplotlib.collections import PathCollection
from matplotlib.colors import to_rgba
from matplotlib.font_manager import FontProperties
from matplotlib.patches import BoxStyle
from matplotlib.path import Path as Outline
from matplotlib.textpath import text_to_path

from reports import figures, fonts
from search.atomic import replacing
from search.tracing.shapes import Picture, Shape

POINTS, MARGIN = 72, 6
DPI, MAX_PIXELS = 200, 6000  # along the longer side
NARROWER = 0.9  # the SVG's letters are narrower than matplotlib's


@lru_cache(4096)
def _letters(words: str) -> Outline:
    """Text of size 1, centred. Outlines in one collection are drawn far sooner than thousands of labels."""
    chinese = bool(fonts.CHINESE.search(words))
    font = FontProperties(["DejaVu Sans", *([figures._chinese_font()] if chinese else [])])
    vertices, codes = text_to_path.get_text_path(font, words)
    points = np.reshape(vertices, (-1, 2)) * (1 if chinese else NARROWER, -1) / text_to_path.FONT_SCALE
    drawn = points[np.asarray(codes) != Outline.CLOSEPOLY, 0]
    return Outline(points - ((drawn.min() + drawn.max()) / 2, -0.35), codes) if len(drawn) else Outline([(0, 0)])


def _outline(shape: Shape) -> Outline:
    if shape.kind == "text":
        letters = _letters(shape.text)
        return Outline(np.asarray(letters.vertices) * shape.size + shape.points[0], letters.codes)
    if shape.kind == "box":
        (left, top), (right, bottom) = shape.points
        corners = BoxStyle.Round(pad=0, rounding_size=shape.size) if shape.size else BoxStyle.Square(pad=0)
        return corners(left, top, right - left, bottom - top, 1)
    return Outline([*shape.points, shape.points[0]], closed=True) if shape.kind == "polygon" else Outline(shape.points)


def plot(picture: Picture) -> figures.Plot:
    width, height, shapes = picture.width + 2 * MARGIN, picture.height + 2 * MARGIN, picture.shapes
    with figures.style():
        figure = figures.Plot(figsize=(width / POINTS, height / POINTS))
        axes = figure.add_axes((0, 0, 1, 1), xlim=(-MARGIN, width - MARGIN), ylim=(height - MARGIN, -MARGIN))
        axes.set_axis_off()
        drawn = PathCollection(
            [_outline(shape) for shape in shapes],
            facecolors=[to_rgba(shape.fill, shape.opacity) for shape in shapes],
            edgecolors=[to_rgba("none" if shape.kind == "text" else shape.stroke, shape.opacity) for shape in shapes],
            linewidths=[shape.width for shape in shapes],
            linestyles=["dashed" if shape.dashed else "solid" for shape in shapes],
            snap=False,
        )
        axes.add_collection(drawn, autolim=False)
    return figure


def export(picture: Picture, stem: Path | str) -> list[Path]:
    """Write STEM.svg, STEM.png and STEM.pdf."""
    svg, png, pdf = paths = [Path(f"{stem}.{kind}") for kind in ("svg", "png", "pdf")]
    with replacing(svg) as file:
        file.write(picture.svg())
    figure = plot(picture)
    figure.save(png, dpi=min(DPI, MAX_PIXELS / max(figure.get_size_inches())))
    figure.save(pdf)
    return paths
