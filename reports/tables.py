"""A table, and its CSV, Markdown and LaTeX. In each of them, text stays text."""

import re
from dataclasses import dataclass
from pathlib import Path

import pandas as pd
from rich.cells import cell_len

from reports.fonts import CHINESE
from reports.language import cell
from reports.names import file_stem
from reports.results import write_csv
from search.atomic import replacing

PAGE, LONG = 76, 20  # characters: of a line of small print in LaTeX, and of a text that may wrap
LEAST_SHARE = 0.15  # of the line, for a column that wraps
MARKDOWN = re.compile(r"[\\`*\[\]<>|$&~]|(?<![^\W_])_|_(?![^\W_])")  # an underscore within a word is plain
LATEX = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {character: f"{{{character}}}" for character in "[]*`"}  # after \\, a [ or * would be read as its option
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "∞": r"$\infty$", "×": r"$\times$", "–": "--"}
    | {"≤": r"$\le$", "≥": r"$\ge$", "α": r"$\alpha$", "β": r"$\beta$", "→": r"$\to$"}
)


def _markdown(text: str) -> str:
    return "<br>".join(MARKDOWN.sub(r"\\\g<0>", text).splitlines())


def _latex(text: str) -> str:
    parts = re.split("(?<=-)(?=-)", " ".join(text.splitlines()))  # two hyphens would join into a dash
    return "{}".join(part.translate(LATEX) for part in parts)


@dataclass
class Table:
    """The frame's column names are the headers, and its index is not shown. CSV keeps every digit of a number."""

    name: str
    caption: str
    frame: pd.DataFrame
    note: str = ""

    @property
    def headers(self) -> list[str]:
        return [str(header) for header in self.frame.columns]

    @property
    def numeric(self) -> list[bool]:
        return [dtype.kind in "iuf" for dtype in self.frame.dtypes]

    def values(self, limit: int | None = None) -> list[list]:
        return self.frame.iloc[:limit].to_numpy(dtype=object, na_value=None).tolist()

    def cells(self) -> list[list[str]]:
        return [[cell(value) for value in row] for row in self.values()]

    def markdown(self) -> str:
        header, *rows = ([*map(_markdown, row)] for row in (self.headers, *self.cells()))
        rule = ["---:" if numeric else "---" for numeric in self.numeric]
        return "".join(f"| {' | '.join(row)} |\n" for row in (header, rule, *rows))

    def latex(self) -> str:
        """A table that is wider than the page wraps its long texts or, if it has none, is scaled down."""
        lines = [self.headers, *self.cells()]
        header, *rows = (" & ".join(map(_latex, row)) + r" \\" for row in lines)
        widths = [max(map(cell_len, column)) + 3 for column in zip(*lines, strict=True)]  # with the padding
        columns = ["r" if numeric else "l" for numeric in self.numeric]
        long = [place for place, width in enumerate(widths) if width > LONG and columns[place] == "l"]
        packages, before, kind, rule, after = "booktabs", "", "tabular", r"\midrule", ""
        if sum(widths) > PAGE:
            share = (1 - (sum(widths) - sum(widths[place] for place in long)) / PAGE) / len(long) if long else 0
            if share >= LEAST_SHARE:
                for place in long:
                    columns[place] = rf">{{\raggedright\arraybackslash}}p{{\dimexpr{share:.3f}\linewidth-2\tabcolsep}}"
                packages, before = "booktabs,array,longtable", r"{\footnotesize"
                kind, rule = "longtable", r"\midrule\endhead"
            else:
                packages, before = "booktabs,graphicx", r"\noindent\resizebox{\linewidth}{!}{"
            after = "}"
        body = "\n".join([rf"\begin{{{kind}}}{{{''.join(columns)}}}", r"\toprule", header, rule, *rows, r"\bottomrule"])
        packages += ",ctex" if CHINESE.search(body) else ""
        return f"% Needs \\usepackage{{{packages}}}\n{before}{body}\n\\end{{{kind}}}{after}\n"

    def _repr_markdown_(self) -> str:
        return self.markdown()

    def export(self, folder: Path) -> list[Path]:
        """Write NAME.csv, NAME.md and NAME.tex."""
        csv, markdown, latex = paths = [folder / f"{file_stem(self.name)}.{kind}" for kind in ("csv", "md", "tex")]
        write_csv(csv, self.headers, [dict(zip(self.headers, row, strict=True)) for row in self.values()])
        for path, text in (markdown, self.markdown()), (latex, self.latex()):
            with replacing(path) as file:
                file.write(text)
        return paths
