"""Board files: a table of boards, a board on each line, or boards as rows of tiles. A goal may come with them."""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from search import files
from search.errors import InputError, require_int
from search.files import File, Row, margins
from search.instances import Instance
from search.paths.problems.tiles.board import parse_board, parse_goal, show
from search.paths.problems.tiles.puzzle import Puzzle

STARTS = ("start", "initial", "init", "初始", "起始")
GOALS = ("goal", "target", "final", "end", "目标", "终止")
NOUNS = ("", "state", "board", "tiles", "状态")
COLUMNS = {
    "tiles": ("board", "state", "puzzle", "棋盘", *(word + noun for word in STARTS for noun in NOUNS)),
    "goal": tuple(word + noun for word in GOALS for noun in NOUNS),
    "id": ("name", "instance", "no", "编号"),
    "optimal": ("optimum", "optimalcost", "最优", "最优步数"),
}
LABEL = re.compile(
    rf"(?i)\W*(?:({'|'.join(GOALS)})|{'|'.join(STARTS)}) ?(?:{'|'.join(NOUNS[1:])})?[ :：=]*([\d_x\[(].*)?"
)
SECOND = "second"  # as problem.goal: the second of two boards is the goal of the first


@dataclass
class Entry:
    """A board as it is typed, with the cells of its row."""

    line: int
    cells: dict[str, str]
    width: int | None = None  # if it is typed as rows


@dataclass
class Section:
    """The rows under one heading."""

    is_goal: bool = False
    rows: list[Row] = field(default_factory=list)


def read_boards(path: Path, goal: Any, width: int | None, encoding: str | None = None) -> list[Instance]:
    file = File(path, encoding)
    rows = list(margins.above_footer(file, files.read_table(file)))
    entries = _from_table(file, rows)
    if entries is None:
        entries = _from_sections(file, rows, goal)
    if not entries:
        raise file.error("has no board. Give its rows of tiles, or a table with a column 'tiles'.")
    if _is_second(goal):
        if len(entries) != 2 or "goal" in entries[0].cells:
            raise file.error(f"problem.goal={SECOND} needs a file of two boards and no goal.")
        entries[0].cells["goal"] = entries.pop().cells["tiles"]
        goal = None
    found: dict[str, tuple[Puzzle, int | None]] = {}
    for entry in entries:
        name = entry.cells.get("id", str(len(found) + 1))
        with files.at(file, entry.line):
            if name in found:
                raise InputError(f"the id {name} is used twice.")
            found[name] = _puzzle(file, entry, goal, width)
    reading = _reading(file, [puzzle for puzzle, _ in found.values()])
    return [Instance(name, puzzle, optimal, reading=reading) for name, (puzzle, optimal) in found.items()]


def _is_second(goal: Any) -> bool:
    return isinstance(goal, str) and goal == SECOND


def _reading(file: File, found: list[Puzzle]) -> files.Reading:
    count = len(found)
    goal, *others = {puzzle.goal for puzzle in found}
    en, zh = ("their own goals", "各有目标") if others else (f"the goal {show(goal)}", f"目标为 {show(goal)}")
    return file.reading(f"{count:,} board{'s' * (count > 1)}, with {en}", f"{count:,} 个棋盘，{zh}")


def _puzzle(file: File, entry: Entry, goal: Any, width: int | None) -> tuple[Puzzle, int | None]:
    """With its optimum, if the file gives one."""
    cells = entry.cells
    if "tiles" not in cells:
        raise InputError("this row has no board.")
    puzzle = Puzzle(
        _with_blank(cells["tiles"]), _with_blank(cells["goal"]) if "goal" in cells else goal, width or entry.width
    )
    if "goal" in cells and goal is not None and parse_goal(goal, len(puzzle.goal)) != puzzle.goal:
        raise InputError(f"the file's goal is {show(puzzle.goal)}, and problem.goal is another. Leave it out.")
    if "optimal" not in cells:
        return puzzle, None
    optimal = require_int("optimal", files.read_numbers([cells["optimal"]], [entry.line], file, "optimum")[0])
    if reason := puzzle.unsolvable():
        raise InputError(f"{reason} Yet the file gives its optimum as {optimal}.")
    return puzzle, optimal


def _with_blank(cell: str) -> str:
    """A spreadsheet takes 012345678 for a number and drops its blank."""
    return f"0{cell}" if re.fullmatch(r"[1-8]{8}", cell) else cell


def _is_board(cell: str) -> bool:
    """Four separate tiles do not count: they may be a row of a larger board."""
    try:
        return len(parse_board(_with_blank(cell))) > 4 or len(cell) == 4
    except InputError:
        return False


def _from_table(file: File, rows: list[Row]) -> list[Entry] | None:
    """None unless a board fills one cell of a row, beside others."""
    header = _find_header(rows)
    columns = header.columns if header else _plain_columns(rows)
    if not columns:
        return None
    if header:
        first = header.place + 1
        _check_unused(file, header, rows[first][1])
    else:
        first = next(place for place, (_, cells) in enumerate(rows) if _may_hold_board(cells))
    for line, cells in rows[: header.place if header else first]:
        _take_title(file, line, cells)
    size = len(header.cells if header else columns)
    entries = []
    for line, cells in rows[first:]:
        if len(cells) > size:
            raise file.error(f"this row has {len(cells)} cells, not {size}. Name the columns in a header.", line)
        named = {name: cells[column] for name, column in columns.items() if column < len(cells) and cells[column]}
        if "goal" in columns and "tiles" in named and "goal" not in named:
            raise file.error("this row has no goal, and others have.", line)
        entries.append(Entry(line, named))
    return entries


def _find_header(rows: list[Row]) -> margins.Header | None:
    """A heading such as `Start state` above rows of tiles is not one."""
    header = margins.find_header(rows, COLUMNS, ["tiles"])
    if not header or len(header.cells) == 1 or LABEL.fullmatch(" ".join(header.cells)):
        return None
    column = header.columns["tiles"]
    below = rows[header.place + 1 :][:20]
    return header if any(len(cells) > column and len(cells[column]) > 3 for _, cells in below) else None


def _plain_columns(rows: list[Row]) -> dict[str, int]:
    """Of id, tiles, goal and optimal, those that the last row shows."""
    last = rows[-1][1]
    boards = [place for place, cell in enumerate(last[:4]) if _is_board(cell)]
    has_labels = any(LABEL.fullmatch(cells[0]) for _, cells in rows[-2:])
    if len(last) == 1 or has_labels or boards not in ([0], [1], [0, 1], [1, 2]):
        return {}
    names = ["id"] * boards[0] + ["tiles", "goal"][: len(boards)] + ["optimal"]
    return {name: place for place, name in enumerate(names)}


def _may_hold_board(cells: list[str]) -> bool:
    return any(map(_is_board, cells)) or any(re.search(r"\d{5}", cell) for cell in cells)


def _check_unused(file: File, header: margins.Header, first_row: list[str]) -> None:
    unused = {column: name for column, name in enumerate(header.cells) if column not in header.columns.values()}
    for column, cell in enumerate(first_row) if "goal" not in header.columns else ():
        if column in unused and len(cell) > 4 and _is_board(cell):
            cause = f"the column '{unused[column]}' holds boards too. If they are goals, call it 'goal'."
            raise file.error(cause, header.line)
    margins.note_unused(file, [name for name in unused.values() if name])


def _take_title(file: File, line: int, cells: list[str]) -> None:
    text = " ".join(cells)
    if re.fullmatch(r"\d{1,6}", text):
        margins.note_count(file, line)
    elif re.search(r"[^\W\d_]{2}|^#|^[-=]+$", text) and len(re.findall(r"\d", text)) < 8:
        margins.note_title(file, line)
    else:
        raise file.error(f"{margins.quoted(cells)} is neither a board nor a title.", line)


def _from_sections(file: File, rows: list[Row], goal: Any) -> list[Entry]:
    """A goal is that of the boards since the last goal, or if it comes first, of those that follow it."""
    entries: list[Entry] = []
    first_goal: dict[str, str] = {}
    for section in _sections(file, rows):
        boards = _boards(file, section.rows)
        waiting = [entry for entry in entries if "goal" not in entry.cells] if section.is_goal else []
        if not section.is_goal:
            entries += [replace(entry, cells=entry.cells | first_goal) for entry in boards] if first_goal else boards
        elif len(boards) != 1 or (entries and not waiting and not first_goal):
            raise file.error("expected one goal for a board here.", section.rows[0][0])
        elif waiting:
            for entry in waiting:
                entry.cells["goal"] = boards[0].cells["tiles"]
        else:
            first_goal = {"goal": boards[0].cells["tiles"]}
    with_goal = ["goal" in entry.cells for entry in entries]
    if any(with_goal) and not all(with_goal):
        raise file.error("this board has no goal, and others have.", entries[with_goal.index(False)].line)
    if len(entries) == 2 and goal is None and not any(with_goal):
        if entries[0].width:
            cause = f"this board may be the goal of the first, or another start. Give problem.goal={SECOND}, or "
            raise file.error(f"{cause}a goal for both, such as problem.goal=blank_last.", entries[1].line)
        file.note(
            f"if the second is the goal of the first, give problem.goal={SECOND}",
            f"若第二个是第一个的目标，请给出 problem.goal={SECOND}",
        )
    return entries


def _sections(file: File, rows: list[Row]) -> list[Section]:
    """A line with words begins one. Tiles may follow a label, or a colon, on the same line."""
    sections = [Section()]
    for line, cells in rows:
        text = " ".join(cells)
        if label := LABEL.fullmatch(text):
            sections.append(Section(is_goal=bool(label[1])))
            text = label[2] if label[2] and len(label[2]) > 2 else ""
        elif re.search(r"[^\W\d_]{2}|^#|^[-=]{3,}$", text):
            title, text = [*re.split("[:：=] *(?=[\\d_x\\[(])", text, maxsplit=1), ""][:2]
            if re.search(rf"(?i)\b({'|'.join(GOALS[:2])})\b|目标", title):
                raise file.error(f"{margins.quoted(cells)} may head a goal. If so, write it as 'goal:'.", line)
            _take_title(file, line, [title])
            sections.append(Section())
        if text:
            sections[-1].rows.append((line, text.split()))
    return [section for section in sections if section.rows]


def _boards(file: File, rows: list[Row]) -> list[Entry]:
    """A board on each line, or boards as rows. A first line may give their number or their size."""
    if entry := _below_shape(file, rows):
        return [entry]
    top, first = rows[0]
    has_count = len(rows) > 1 and len(first) == 1 and re.fullmatch(r"[1-9]\d?", first[0])
    stated = int(first[0]) if has_count else None
    body = rows[1:] if has_count else rows
    texts = [" ".join(tiles) for _, tiles in body]
    if len(rows) > 1 and not any(map(_is_board, texts[:20])):
        return _stacked(file, body, stated, top)
    is_side = stated and _is_board(texts[0]) and len(parse_board(_with_blank(texts[0]))) == stated**2
    if stated not in (None, len(body)) and not is_side:
        raise file.error(f"{stated} is neither the number of boards nor the length of a side.", top)
    return [Entry(line, {"tiles": text}) for (line, _), text in zip(body, texts, strict=True)]


def _below_shape(file: File, rows: list[Row]) -> Entry | None:
    """One board, below a line with its rows and its columns."""
    (top, shape), *body = rows
    if len(shape) != 2 or not all(map(files.is_count, shape)):
        return None
    tiles = " ".join(tile for _, row in body for tile in row)
    if not _is_board(tiles) or len(parse_board(tiles)) != int(shape[0]) * int(shape[1]):
        return None
    margins.note_count(file, top)
    width = len(parse_board(tiles)) // len(body) if len(body) > 1 else int(shape[1])
    return Entry(top, {"tiles": tiles}, width)


def _stacked(file: File, rows: list[Row], side: int | None, top: int) -> list[Entry]:
    """Boards as rows, one below the other. There are as many as there are blanks."""
    cells = [list(row[0]) if len(row) == 1 and len(row[0]) > 2 else row for _, row in rows]  # digits may run together
    tiles = [tile for row in cells for tile in row]
    width = side or len(cells[0])
    if side and len(tiles) % side**2:
        raise file.error(f"a side of {side} needs {side**2} tiles, and {len(tiles)} follow.", top)
    for (line, _), row in zip(rows, cells, strict=True):
        if not side and len(row) != width:
            raise file.error(f"this row has {len(row)} tiles and the first has {width}.", line)
    blanks = sum(tile in ("0", "_", "x", "X") for tile in tiles)
    count = blanks if blanks > 1 and len(tiles) % (blanks * width) == 0 else 1
    size = len(tiles) // count
    entries = []
    for number in range(count):
        line, _ = rows[number * len(rows) // count]
        board = " ".join(tiles[number * size : (number + 1) * size])
        entries.append(Entry(line, {"tiles": board}, width if width > 1 else None))
    return entries
