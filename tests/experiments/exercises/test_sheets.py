"""A student, who has only the printed sheet, gets the answers of the key.

The student reads the drawing by its geometry and the rules by their words, and uses none of searchlab's code.
"""

import math
import os
import re
import shlex
import subprocess
import sys
from itertools import combinations, count
from pathlib import Path
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest
import yaml

import search
from experiments.cli.commands import run

FIVE = "strategy=bfs,dfs,ucs,greedy,astar"


# Reading a page


def articles(path):
    body = re.search("<body>.*</body>", path.read_text("utf-8"), re.DOTALL)[0]
    return list(ElementTree.fromstring(re.sub(r' xmlns="[^"]*"|<br>', "", body)))


def words(element):
    return " ".join("".join(element.itertext()).split())


def rules_of(page):
    """For each part, all the words that apply to it."""
    shared = [re.match(r"(?:\((.*?)\) )?(.*)", words(rule)).groups() for rule in page.iter("li")]
    parts = [words(part).split(". ", 1) for part in page.findall("div[@class='part']/p")]
    return [
        " ".join([own, *(rule for letters, rule in shared if not letters or title[1] in letters)])
        for title, own in parts
    ]


def drawing_of(page):
    def points(shape):
        return [tuple(map(float, point.split(","))) for point in shape.get("points").split()]

    svg = page.find("div/svg")
    texts = [
        (text.text, (float(text.get("x")), float(text.get("y")) - 0.35 * float(text.get("font-size"))))
        for text in svg.iter("text")
        if text.text
    ]
    frames = [[float(r.get(key)) for key in ("x", "y", "width", "height")] for r in svg if r.get("rx", "0") != "0"]
    lines = [points(line) for line in svg.iter("polyline")]
    return SimpleNamespace(
        texts=texts,
        frames=frames,
        lines=[line for line in lines if len(line) == 2],
        arcs=[line for line in lines if len(line) > 2],
        arrows=[points(arrow)[0] for arrow in svg.iter("polygon")],
    )


def inside(point, frame, margin=0):
    x, y, width, height = frame
    return x - margin <= point[0] <= x + width + margin and y - margin <= point[1] <= y + height + margin


def along(line):
    (x, y), (to_x, to_y) = line
    return [(x + (to_x - x) * step / 100, y + (to_y - y) * step / 100) for step in range(101)]


def distance(point, line):
    return min(math.dist(point, other) for other in along(line))


def costs_of(drawing):
    """By line. Each cost lies on one line, and clear of all the others."""
    costs = {}
    for text, place in drawing.texts:
        if text.isdigit():
            (line,) = [number for number, line in enumerate(drawing.lines) if distance(place, line) < 9]
            assert line not in costs
            costs[line] = int(text)
    return costs


# Path search


def read_graph(page):
    drawing, edges, h, frames = drawing_of(page), {}, {}, {}
    for frame in drawing.frames:
        name, estimate = (text.split()[0] for text, place in drawing.texts if inside(place, frame))
        frames[name], h[name], edges[name] = frame, int(estimate[2:]), []
    for number, cost in costs_of(drawing).items():
        line = drawing.lines[number]
        one, other = (name for name, frame in frames.items() if any(inside(point, frame, 8) for point in along(line)))
        tips = [tip for tip in drawing.arrows if distance(tip, line) < 1]
        for tail, head in (one, other), (other, one):
            if not drawing.arrows or inside(tips[0], frames[head], 1):
                edges[tail].append((head, head, cost))

    def children(state, rules):
        assert "in alphabetical order" in rules
        return sorted(edges[state])

    return SimpleNamespace(start="S", goal="G", first=["S"], children=children, h=lambda state, _: h[state])


def read_puzzle(page):
    boards = [[*"000000000"], [*"000000000"]]
    for text, (x, y) in drawing_of(page).texts:
        if text.isdigit():
            boards[x > 50][int(y // 13) * 3 + int(x % 78 // 13)] = text
    start, goal = map("".join, boards)

    def children(state, rules):
        row, column = divmod(state.index("0"), 3)
        for move in re.findall(r"\(([LURD])\)", rules):
            y, x = row + (move == "D") - (move == "U"), column + (move == "R") - (move == "L")
            if 0 <= y < 3 and 0 <= x < 3:
                tile = state[3 * y + x]
                yield move, state.translate(str.maketrans("0" + tile, tile + "0")), 1

    def h(state, rules):
        tiles = "012345678" if "blank is counted" in rules else "12345678"
        places = [(divmod(state.index(tile), 3), divmod(goal.index(tile), 3)) for tile in tiles]
        gaps = [abs(y - to_y) + abs(x - to_x) for (y, x), (to_y, to_x) in places]
        return sum(gaps) if "distances" in rules else sum(map(bool, gaps))

    return SimpleNamespace(start=start, goal=goal, first=[], children=children, h=h)


def rank(rules):
    """The key that sorts by the lowest value and then breaks ties, or None if the rules have no lowest value."""
    if not (lowest := re.search(r"lowest (g \+ (?:(\S+) × )?h|g|h)", rules)):
        return None
    tie = re.search(r"A tie goes to ([^.]*)", rules)[1]

    def key(node):
        g = node.depth if "g is the number of moves" in rules else node.g
        value = {"g": g, "h": node.h}.get(lowest[1], g + float(lowest[2] or 1) * node.h)
        age = node.age if tie.endswith("first") else -node.age
        name = node.state.replace("0", "9") if "blank as 9" in tie else node.state * ("alphabet" in tie)
        return value, node.h * ("lower h" in tie), name, age

    return key


def is_better(node, old, rules):
    if "strictly shorter" in rules:
        return node.depth < old.depth
    return "strictly cheaper" in rules and node.g < old.g


def is_dropped(child, old, waiting, rules):
    if "goes straight back" in rules:
        return child.states[-3:-2] == [child.state]
    if "on its own path" in rules:
        return child.state in child.states[:-1]
    if "is in OPEN, or has been taken" in rules and old:
        return not is_better(child, old, rules) or ("still in OPEN" in rules and old not in waiting)
    return False


def one_round(problem, rules, order, limit, bound, over):
    ages = count()

    def node(states, path, g):
        state, depth = states[-1], len(states) - 1
        h = problem.h(state, rules)
        return SimpleNamespace(state=state, states=states, path=path, g=g, depth=depth, h=h, age=next(ages))

    waiting = [node([problem.start], problem.first, 0)]
    latest, expanded = {problem.start: waiting[0]}, {}
    while waiting:
        parent = waiting.pop(0)
        old = expanded.get(parent.state)
        if "dropped when it is taken" in rules and old and not is_better(parent, old, rules):
            continue
        order.append(parent.state)
        if parent.state == problem.goal:
            return parent
        if parent.depth == limit:
            continue
        expanded[parent.state], children = parent, []
        for move, state, cost in problem.children(parent.state, rules):
            child = node([*parent.states, state], [*parent.path, move], parent.g + cost)
            if is_dropped(child, latest.get(state), waiting, rules):
                continue
            if child.g + child.h > bound:
                over.append(child.g + child.h)
                continue
            if state == problem.goal and "as soon as the goal enters" in rules:
                order.append(state)
                return child
            if "old one is removed" in rules:
                waiting = [other for other in waiting if other.state != state]
            latest[state] = child
            children.append(child)
        if "Take the node of" in rules:
            waiting = sorted(waiting + children, key=rank(rules))
        elif "go to the back" in rules:
            waiting += children
        elif rank(rules):
            waiting = sorted(children, key=rank(rules)) + waiting
        else:
            waiting = children[:: {"first": 1, "last": -1}[re.search(r"the (\w+) is taken first", rules)[1]]] + waiting
    return None


def work_path(problem, rules):
    fixed = re.search(r"A node (\d+) moves from", rules)
    bound = problem.h(problem.start, rules) if "first bound is h" in rules else math.inf
    order = []
    for number in range(50):
        limit, over = number if "limits 0, 1, 2" in rules else fixed and int(fixed[1]), []
        if goal := one_round(problem, rules, order, limit, bound, over):
            return [" ".join(order), " ".join(goal.path), str(goal.g)]
        bound = min(over, default=math.inf)
    return None


# Trees


def read_tree(page):
    drawing, nodes = drawing_of(page), []
    for x, y, width, height in drawing.frames:
        name, *h = (text for text, place in drawing.texts if inside(place, (x, y, width, height + 12)))
        is_and = any(inside(arc[8], (x, y, width, height + 27)) for arc in drawing.arcs)
        node = SimpleNamespace(name=name, top=(x + width / 2, y), is_and=is_and, edges=[], choice=None, expanded=False)
        node.h = int(h[0][2:]) if h else 0
        nodes.append(node)
    costs = costs_of(drawing) if drawing.arcs else {}
    for number, ((x, y), end) in sorted(enumerate(drawing.lines), key=lambda item: item[1][1]):
        parent = min((node for node in nodes if node.top[1] < y), key=lambda node: math.dist(node.top, (x, y - 30)))
        parent.edges.append((min(nodes, key=lambda node: math.dist(node.top, end)), costs.get(number)))
    return min(nodes, key=lambda node: node.top[1])


def below(node):
    return [node, *(other for child, _ in node.edges for other in below(child))]


def work_game(root, rules):
    seen = []

    def value(node, alpha, beta):
        if not node.edges:
            seen.append(node.name)
            return int(node.name), None
        best, values = {"MAX": max, "MIN": min}[node.name], []
        for child, _ in node.edges:
            values.append(value(child, alpha, beta)[0])
            alpha, beta = (max(alpha, *values), beta) if best is max else (alpha, min(beta, *values))
            if "as soon as α ≥ β" in rules and alpha >= beta:
                break
        return best(values), values.index(best(values)) + 1

    worth, move = value(root, -math.inf, math.inf)
    pruned = [node.name for node in below(root) if not node.edges and node.name not in seen]
    return [" ".join(seen), " ".join(pruned) or "none", str(worth), str(move)]


def work_andor(root, rules):
    informed = "Go down from S" in rules

    def revise(node):
        if node.name.startswith("t"):
            node.solved, node.cost = True, 0
        elif not node.expanded:
            node.solved, node.cost = False, node.h
        elif not node.solved:
            for child, _ in node.edges:
                revise(child)
            offers = [cost + child.cost for child, cost in node.edges]
            solved = [child.solved for child, _ in node.edges]
            if not offers:
                node.cost = math.inf
            elif node.is_and:
                node.solved, node.cost = all(solved), (max if "greatest" in rules else sum)(offers)
            else:
                places = [place for place in range(len(offers)) if informed or solved[place] or not any(solved)]
                node.choice = min(places, key=lambda place: (offers[place], not solved[place]))
                node.solved, node.cost = solved[node.choice], offers[node.choice]

    def tips(node):
        if node.solved or node.cost == math.inf:
            return []
        if not node.expanded:
            return [node]
        edges = [node.edges[node.choice]] if informed and not node.is_and else node.edges
        return [tip for child, _ in edges for tip in tips(child)]

    def primitives(node):
        edges = node.edges if node.is_and or not node.edges else [node.edges[node.choice]]
        return [name for child, _ in edges for name in primitives(child)] or [node.name]

    order = []
    revise(root)
    while not root.solved:
        node = min(tips(root), key=lambda tip: tip.top[1]) if "go to the back" in rules else tips(root)[0]
        node.expanded = True
        order.append(node.name)
        revise(root)
    return [" ".join(order), " ".join(primitives(root)), str(root.cost)]


STUDENTS = {
    "graph": (read_graph, work_path),
    "puzzle": (read_puzzle, work_path),
    "game_tree": (read_tree, work_game),
    "andor": (read_tree, work_andor),
}


# The tests


@pytest.fixture
def command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda line: run(shlex.split(line))


def key_of(folder):
    """By question and then by part, what fills the blanks."""
    tables = [page.find("table") for page in articles(folder / "answers.html")[1:]]
    return [[[words(cell) for cell in row.findall("td")] for row in table[1:]] for table in tables]


def check_sheet(folder, problem):
    read, work = STUDENTS[problem]
    for page, answers in zip(articles(folder / "exercises.html"), key_of(folder), strict=True):
        assert [work(read(page), rules) for rules in rules_of(page)] == answers
        assert len({order for order, *_ in answers}) == len(answers) > 0


SHEETS = [
    ("graph", FIVE),
    ("graph", f"{FIVE} convention=cs188 problem.size=20"),
    ("graph", f"{FIVE} convention=nilsson convention.ties=alphabetical problem.directed=true problem.size=11"),
    ("graph", "strategy=astar convention.reopen=true,false exercise=inconsistent"),
    ("graph", "strategy=iddfs,idastar,nearest,weighted_astar exercise=inadmissible"),
    ("puzzle", "strategy=bfs,astar heuristic=misplaced"),
    ("puzzle", "strategy=astar heuristic=manhattan,misplaced_with_blank problem.depth=6"),
    ("game_tree", "strategy=minimax,alphabeta"),
    ("game_tree", "strategy=alphabeta problem.branching=3 problem.root=min"),
    ("andor", "strategy=andor_bfs,andor_dfs,aostar"),
    ("andor", "strategy=andor_dfs,aostar problem.cost=max problem.size=22"),
]


@pytest.fixture(scope="module")
def sheets(tmp_path_factory):
    """A folder for each. The loops run as Python, as each convention would have to be compiled."""
    folder = tmp_path_factory.mktemp("sheets")
    lines = [f"problem={problem} {keys} instances=4 out={number}" for number, (problem, keys) in enumerate(SHEETS)]
    lines = [line if "exercise=" in line else f"{line} exercise=true" for line in lines]
    script = "import sys; from experiments.cli.commands import run; [run(line.split()) for line in sys.argv[1:]]"
    environment = os.environ | {"NUMBA_DISABLE_JIT": "1", "PYTHONPATH": str(Path(search.__file__).parents[1])}
    subprocess.run([sys.executable, "-c", script, *lines], cwd=folder, env=environment, check=True)
    return folder


def test_the_sheet_alone_gives_the_key(sheets):
    for number, (problem, _) in enumerate(SHEETS):
        check_sheet(sheets / str(number), problem)


@pytest.mark.parametrize("exercise", ["true", "inconsistent", "inadmissible"])
def test_the_estimates_are_as_asked(command, tmp_path, exercise):
    command(f"problem=graph strategy=astar heuristic=table exercise={exercise} instances=5 out=set")
    graphs = [yaml.safe_load(file.read_text()) for file in (tmp_path / "set" / "exercises").iterdir()]
    assert len(graphs) == 5
    assert all(one != other for one, other in combinations(graphs, 2))
    for graph in graphs:
        h, true = graph["h"], dict.fromkeys(graph["h"], math.inf) | {"G": 0}
        for one, other, cost in graph["edges"] * len(h):
            true[one], true[other] = min(true[one], true[other] + cost), min(true[other], true[one] + cost)
        assert all(h[node] <= true[node] for node in h) == (exercise != "inadmissible")
        assert all(abs(h[one] - h[other]) <= cost for one, other, cost in graph["edges"]) == (exercise == "true")


@pytest.mark.parametrize(
    ("keys", "load"),
    [
        (f"problem=graph {FIVE}", search.Graph),
        ("problem=game_tree strategy=alphabeta problem.root=min", search.GameTree),
        ("problem=andor strategy=aostar", search.AndOrGraph.read),
    ],
)
def test_each_file_is_its_question(command, tmp_path, keys, load):
    command(f"{keys} exercise=true instances=3 out=set")
    for file, answers in zip(sorted(tmp_path.glob("set/exercises/*")), key_of(tmp_path / "set"), strict=True):
        for strategy, blanks in zip(re.search(r"strategy=(\S+)", keys)[1].split(","), answers, strict=True):
            result = search.solve(load(file), strategy)
            assert getattr(result, "value", result.cost) == int(blanks[2])
            assert search.check_answer(load(file), strategy, answer=blanks[0]).right


def test_the_command_in_the_key_checks_an_answer(command, tmp_path, monkeypatch, capfd):
    command("strategy=astar convention.order=DRUL exercise=true instances=1 out=set")
    _, keys = words(articles(tmp_path / "set" / "answers.html")[0].findall("p/code")[-1]).split(" ", 1)
    monkeypatch.chdir("set")
    command(f"{keys} answer='{key_of(tmp_path / 'set')[0][0][0]}' report=false jobs=1")
    assert "The order is right." in capfd.readouterr().out


def test_a_folder_is_used_again_only_if_it_holds_exercises(command, tmp_path):
    line = "problem=andor exercise=true lang=zh title='<b>Quiz' out=set"
    command(f"{line} instances=3")
    first = (tmp_path / "set/exercises/01.yaml").read_text()
    (tmp_path / "set/exercises/notes.txt").write_text("mine")
    command(f"{line} instances=1")
    assert sorted(file.name for file in tmp_path.glob("set/exercises/*")) == ["01.yaml", "notes.txt"]
    assert (tmp_path / "set/exercises/01.yaml").read_text() == first
    (page,) = articles(tmp_path / "set/exercises.html")
    assert words(page).startswith("<b>Quiz · 第 1 题")
    (tmp_path / "set/answers.html").unlink()
    assert command(line) != 0


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("problem=graph strategy=ucs,weighted_astar strategy.weight=0 convention.ties=fifo", "in the same order"),
        ("problem=game_tree strategy=alphabeta problem.ordering=worst", "cannot use problem.ordering"),
        ("problem=game_tree strategy=alphabeta problem.depth=6", "at most 32 leaves"),
        ("problem=graph problem.file=romania", "cannot use problem.file"),
        ("problem=graph strategy=beam", "cannot use strategy=beam"),
        ("problem=graph strategy=bfs strategy.direction=backward", "cannot use strategy.direction"),
        ("problem=graph problem.size=8,9", "one kind of question"),
        ("problem=hanoi", "Choose from: andor, game_tree, graph, puzzle"),
        ("problem.goal=blank_last problem.depth=2", "Only 4 of 20 questions"),
    ],
)
def test_what_cannot_be_met_is_refused(command, tmp_path, capfd, keys, message):
    assert command(f"{keys} exercise=true") != 0
    assert message in capfd.readouterr().err
    assert not list(tmp_path.iterdir())
