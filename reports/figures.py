"""What every figure shares: its style, its fonts, and the colour and marker of each configuration."""

import io
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import cycle
from pathlib import Path
from typing import Any

import matplotlib as mpl
import seaborn as sns
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.font_manager import FontEntry, fontManager
from matplotlib.lines import Line2D
from matplotlib.text import Text
from matplotlib.textpath import TextPath
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullLocator
from matplotlib.transforms import Affine2D

from reports import fonts
from reports.names import file_stem
from reports.results import Results
from search.atomic import replacing

# Okabe and Ito's colours for colour-blind readers, then Paul Tol's. Markers differ too, for grey print.
COLOURS = ["#0072B2", "#E69F00", "#009E73", "#CC79A7", "#D55E00", "#56B4E9"]
COLOURS += ["#332288", "#999933", "#882255", "#222222", "#44AA99", "#999999"]
MARKERS = "os^DvPX<>p*h"
INK, FAINT = "#26303b", "#8a94a0"
WIDTH, DPI = 9.0, 150  # inches, and dots to the inch
QUICK_PNG = {"compress_level": 3}
LABEL_LENGTH = 44
STYLE = sns.axes_style("whitegrid") | {
    "font.family": ["DejaVu Sans"],
    "font.size": 9,
    "text.parse_math": False,  # a node named $a_1$ is shown as typed
    "text.usetex": False,
    "text.color": INK,
    "text.hinting": "no_hinting",
    "axes.edgecolor": "#b9c0c9",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 10,
    "axes.titlelocation": "left",
    "axes.titley": 1.0,  # a fixed place spares measuring every tick
    "axes.formatter.use_mathtext": False,
    "grid.color": "#e8ebef",
    "legend.frameon": False,
    "lines.linewidth": 1.6,
    "lines.markersize": 4.5,
    "savefig.bbox": None,
}


def colours(results: Results) -> dict[str, str]:
    """By configuration. It is the same in every figure of a sweep."""
    return dict(zip(results.sweep["configurations"], cycle(COLOURS)))


def markers(results: Results) -> dict[str, Any]:
    """By configuration. No two have both the same colour and the same marker."""
    return {label: _marker(place) for place, label in enumerate(results.sweep["configurations"])}


@cache
def _marker(place: int) -> Any:
    """Each time that the colours begin again, the shapes shift by one. When those run out, numbers are used."""
    turn = place // len(COLOURS)
    if turn < len(MARKERS):
        return MARKERS[(place + turn) % len(MARKERS)]
    digits = TextPath((0, 0), str(turn), size=10)
    return digits.transformed(Affine2D().translate(*-digits.get_extents().get_points().mean(axis=0)))


@contextmanager
def style() -> Iterator[None]:
    with mpl.rc_context(STYLE), warnings.catch_warnings(action="ignore"):
        yield


@cache
def _chinese_font() -> str:
    fontManager.ttflist.append(FontEntry(str(fonts.FILE), name=fonts.FAMILY, weight=400, size="scalable"))
    return fonts.FAMILY


class Plot(Figure):
    """A matplotlib figure with a file name and a caption. It shows itself in a notebook."""

    name = caption = ""

    def savefig(self, *args: Any, **kwargs: Any) -> None:
        with style():
            super().savefig(*args, **kwargs)

    def _repr_png_(self) -> bytes:
        self.savefig(buffer := io.BytesIO(), format="png", dpi=DPI, pil_kwargs=QUICK_PNG)
        return buffer.getvalue()

    def save(self, path: Path, dpi: float = DPI) -> None:
        """Write a PNG or a PDF, by the path's suffix."""
        with replacing(path, encoding=None) as file:
            if path.suffix == ".png":
                self.savefig(file, format="png", dpi=dpi, pil_kwargs=QUICK_PNG)
            else:
                self.savefig(file, format="pdf", metadata={"CreationDate": None})

    def export(self, folder: Path) -> list[Path]:
        """Write NAME.png and NAME.pdf."""
        paths = [folder / f"{file_stem(self.name)}.{kind}" for kind in ("png", "pdf")]
        for path in paths:
            self.save(path)
        return paths


@contextmanager
def plot(
    name: str,
    caption: str,
    rows: int = 1,
    columns: int = 1,
    *,
    height: float = 2.4,
    left: float = 0.8,
    gap: float = 0.8,
    between: float = 0.95,
    legend: Sequence[Line2D] = (),
) -> Iterator[Plot]:
    """A figure whose `axes` are drawn on inside the `with`. Heights, margins and gaps are in inches.

    Margins are fixed, as a layout engine would draw everything once more.
    """
    across = max(1, int((WIDTH - 0.4) / (0.6 + text_width(str(key.get_label()) for key in legend))))
    top, bottom, right = 0.4 + 0.21 * -(-len(legend) // across) + 0.1 * bool(legend), 0.55, 0.25
    tall = top + rows * height + (rows - 1) * between + bottom
    wide = (WIDTH - left - right - (columns - 1) * gap) / columns
    margins = {"left": left / WIDTH, "right": 1 - right / WIDTH, "top": 1 - top / tall, "bottom": bottom / tall}
    with style():
        figure = Plot(figsize=(WIDTH, tall))
        figure.name, figure.caption = name, caption
        figure.subplots(rows, columns, gridspec_kw=margins | {"wspace": gap / wide, "hspace": between / height})
        for index, axes in enumerate(figure.axes):  # fixed places spare measuring every tick
            axes.xaxis.set_label_coords(0.5, -0.29 / height)
            axes.yaxis.set_label_coords(-(min(gap if index % columns else left, 0.8) - 0.27) / wide, 0.5)
        if legend:
            figure.legend(legend, [str(key.get_label()) for key in legend], loc="upper center", ncols=across)
        yield figure
        for text in figure.findobj(Text):
            if fonts.CHINESE.search(text.get_text()):
                text.set_fontfamily([*text.get_fontfamily(), _chinese_font()])


def legend_keys(results: Results, configurations: Iterable[str]) -> list[Line2D]:
    """The `legend` of a plot that shows these configurations."""
    colour, marker = colours(results), markers(results)
    return [Line2D([], [], color=colour[name], marker=marker[name], label=shortened(name)) for name in configurations]


def shortened(label: str, length: int = LABEL_LENGTH) -> str:
    """Labels that are alike differ at their ends, so a long one loses its middle."""
    return label if len(label) <= length else f"{label[: length // 2 - 1]}…{label[-(length // 2) :]}"


def text_width(labels: Iterable[str]) -> float:
    """About how many inches the longest label takes."""
    return 0.072 * max((len(label) + len(fonts.CHINESE.findall(label)) for label in labels), default=0)


def _tick(value: float, _: Any = None) -> str:
    for size, suffix in (1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k"):
        if size <= abs(value) < 1e15:
            return f"{value / size:g}{suffix}"
    return f"{value:g}"


def scale(axis: Axis, log: bool = False, ticks: int = 5, whole: bool = False) -> None:
    """Give an axis a few plain ticks, after its data is drawn. A log scale over too short a range stays linear."""
    low, high = axis.get_minpos(), axis.get_data_interval()[1]
    if log and high >= 20 * low:
        axis.axes.set(**{f"{axis.axis_name}scale": "log"})  # type: ignore[attr-defined]
        axis.set_major_locator(LogLocator(subs=(1, 3) if high < 100 * low else (1,), numticks=ticks + 1))
        axis.set_minor_locator(NullLocator())
    else:
        axis.set_major_locator(
            MaxNLocator(ticks - 1, steps=[1, 2, 5, 10], integer=whole, min_n_ticks=1 if whole else 2)
        )
    axis.set_major_formatter(FuncFormatter(_tick))
