"""What the marks of a maze mean: which are walls, and which are the start and the goal."""

import numpy as np

from search.paths.problems.grid.reading.contents import Drawing, Options, Sketch

SOLID = "#%+█■▓⬛"
WALLS = SOLID + "@TOWX*"  # these others serve as a start, a goal or a free cell in some files
FREE = ". _-·□⬜"
DIGITS = "0123456789"
END_MARKS = "SGEFABP"
LEGEND = (
    "Use . for free, # for a wall, 1-9 for a cost, S and G; "
    "or name the marks, with problem.wall, problem.start and problem.goal."
)


def interpret(sketch: Sketch, options: Options) -> Drawing:
    file, counts = sketch.file, sketch.counts
    is_pacman = "P" in counts and "%" in counts and "S" not in counts
    start, goal = _end_marks(sketch, options, is_pacman)
    ends = {start, goal} | ({"P", "G", "O"} if is_pacman else {"S", "G"})  # ghosts and capsules are free cells
    walls = _walls(sketch, options, ends, has_both_ends=bool((start or options.start) and (goal or options.goal)))
    for mark in counts if options.wall is None else ():
        if mark not in walls and mark not in ends and mark not in FREE + DIGITS:
            raise file.error(f"{mark!r} is not a cell. {LEGEND}", sketch.line_of(mark))
    if options.wall is None and {"-", "."} <= counts.keys() - ends:
        raise file.error(f"'-' may be free or a wall, beside '.'. {LEGEND}", sketch.line_of("-"))
    digits = set(DIGITS) & counts.keys() - walls - ends
    if digits >= {"0", "1"}:
        raise file.error(
            "a cell cannot cost 0. If 0 or 1 is a wall, say so, as in problem.wall=0.", sketch.line_of("0")
        )
    if counts.keys() <= walls:
        raise file.error(f"has no free cell. {LEGEND}")
    costs = {mark: 0 if mark in walls else max(1, int(mark)) if mark in digits else 1 for mark in counts}
    starts, goals = sketch.cells_of(start), sketch.cells_of(goal)
    if len(starts) > 1:
        raise file.error(f"has more than one start, {start}.", sketch.line_of(start, 1))
    terrain = sketch.terrain(costs)
    en, zh = [f"{terrain.width} by {terrain.height} cells"], [f"{terrain.width}×{terrain.height} 格"]
    costly = [mark for mark in counts if costs[mark] > 1]
    roles = ("walls", "墙", sorted(walls)), ("costs", "代价", costly), ("start", "起点", start), ("goal", "终点", goal)
    for role, chinese, marks in roles if sketch.lines else ():
        if marks:
            en.append(f"{role} '{''.join(marks)}'")
            zh.append(f"{chinese}“{''.join(marks)}”")
    reading = file.reading(", ".join(en), "，".join(zh))
    has_food = is_pacman and goal == "." and len(goals) > 1
    return Drawing(terrain, 4, starts[0] if starts else None, tuple(goals), reading=reading, has_food=has_food)


def _end_marks(sketch: Sketch, options: Options, is_pacman: bool) -> tuple[str, str]:
    """Those that the user names, or the usual ones. One that is not drawn is ""."""
    counts = sketch.counts
    for mark in options.end_marks:
        if mark not in counts:
            raise sketch.file.error(f"has no mark {mark!r}. Its marks are: {' '.join(counts)}.")
    taken = (options.wall or "") + options.end_marks
    once = [mark for mark, count in counts.items() if count == 1 and mark not in taken]
    start = "S" if "S" in counts and "S" not in taken else next((mark for mark in "AP" if mark in once), "")
    goal = "G" if "G" in counts and "G" not in taken else next((mark for mark in "EFB" if mark in once), "")
    if is_pacman and "." in counts:
        goal = "." if "." in once or options.goal is None else ""
    return (
        options.start if isinstance(options.start, str) else start,
        options.goal if isinstance(options.goal, str) else goal,
    )


def _walls(sketch: Sketch, options: Options, ends: set[str], has_both_ends: bool) -> set[str]:
    file, counts = sketch.file, sketch.counts
    if options.wall is not None:
        if not (walls := set(options.wall) & counts.keys()) and options.wall not in ("0", "1", "#"):
            raise file.error(f"has no mark of problem.wall={options.wall}. Its marks are: {' '.join(counts)}.")
        return walls - set(options.end_marks)
    others = counts.keys() - ends
    walls = others & set(WALLS)
    for mark in sorted(walls - set(SOLID), key=counts.__getitem__):
        if not has_both_ends and (counts[mark] == 1 or len(walls) > 1):
            cause = f"{mark!r} may be a wall, the start or the goal. Say which, with problem.wall, problem.start or "
            raise file.error(f"{cause}problem.goal, as in problem.goal={mark}.", sketch.line_of(mark))
    if len(walls) > 1 and others == walls and "." not in ends:
        cause = f"one of {' and '.join(sorted(walls))} may be free. Name the walls, as in problem.wall={max(walls)}."
        raise file.error(cause, sketch.line_of(max(walls)))
    is_binary = "0" in others or ("1" in others and others - {"1"} <= set(FREE) and len(others) > 1)
    if walls or not is_binary or others == {"0"}:
        return walls
    if wall := _wall_digit(sketch, options, others):
        return {wall}
    cause = "either 0 or 1 may be a wall. Give problem.wall=1 or problem.wall=0."
    if others - {"0", "1"}:
        cause += " Other digits are costs, unless you name them, as in problem.start=2."
    raise file.error(cause, sketch.lines[0])


def _wall_digit(sketch: Sketch, options: Options, marks: set[str]) -> str | None:
    """A typed start and goal show which mark is free, and a frame of 1s that they are walls, if the two agree."""
    if len(marks) != 2 or not marks <= {"0", "1", *FREE} or "1" not in marks:
        return None
    codes = sketch.marks
    height, width = codes.shape
    typed = [cell for end in (options.start, options.goal) if isinstance(end, tuple) for cell in end]
    under = {chr(codes[y, x]) for x, y in typed if 0 <= x < width and 0 <= y < height}
    frame = np.r_[codes[0], codes[-1], codes[1:-1, 0], codes[1:-1, -1]]
    is_framed = min(height, width) > 3 and np.count_nonzero(frame != ord("1")) <= 2  # a way in and a way out
    if "1" not in under and (is_framed or under):
        return "1"
    if under == {"1"} and len(typed) > 1 and "0" in marks and not is_framed:
        return "0"
    return None if sketch.lines else "1"  # in a picture, dark is a wall
