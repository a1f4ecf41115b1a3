// One trace in the player. A trace is a list of changes, so going back is replaying from the start.

const MAX_ROWS = 100;
const ATTRIBUTES = { fill: "fill", stroke: "stroke", width: "stroke-width", dashed: "stroke-dasharray" };

function element(tag, parent, text = "") {
  const made = parent.appendChild(document.createElement(tag));
  made.textContent = text;
  return made;
}

function byAttribute(root, name) {
  return new Map([...root.querySelectorAll(`[${name}]`)].map((found) => [found.getAttribute(name), found]));
}

// Gives a shape the look of its marks. An inline style hides the shape's own look, which returns without it.
function paint(shape, marks, styles) {
  const style = Object.assign({}, ...Object.keys(styles).filter((m) => marks.includes(m)).map((m) => styles[m]));
  style.dashed &&= "3 2";
  if (shape.tagName === "polyline") delete style.fill;
  for (const [key, property] of Object.entries(ATTRIBUTES)) shape.style.setProperty(property, style[key] ?? "");
  return style;
}

// Puts a picture in a frame, and tells the style sheet its size.
function hang(frame, svg) {
  frame.innerHTML = svg ?? "";
  for (const side of ["width", "height"]) frame.style.setProperty(`--${side}`, frame.firstChild?.getAttribute(side));
}

// Scrolls a frame so that a shape is a little above its middle, with room for its children.
function follow(frame, shape) {
  if (!shape) return;
  const inner = shape.getBoundingClientRect();
  const outer = frame.getBoundingClientRect();
  const right = inner.x + inner.width / 2 - outer.x - outer.width / 2;
  const down = inner.y + inner.height / 2 - outer.y - outer.height / 3;
  frame.scrollBy(right, down);
}

// The map of a graph or a grid. Its places take the marks of the nodes of their names.
class Scene {
  constructor(frame, run) {
    this.frame = frame;
    this.run = run;
    hang(frame, run.scene);
    frame.classList.toggle("grid", Boolean(run.cell));
    this.places = byAttribute(frame, "data-key");
    this.painted = new Map();
    this.lines = {};
    for (const kind of this.places.size ? ["jump", "route"] : []) {
      const line = document.createElementNS(frame.firstChild.namespaceURI, "path");
      line.classList.add("links", kind);
      paint(line, [kind], run.styles);
      line.style.fill = "";
      // Lines run over the cells of a grid, and under the roads of a graph.
      if (run.cell) frame.firstChild.insertBefore(line, frame.querySelector("text"));
      else frame.firstChild.prepend(line);
      this.lines[kind] = line;
    }
    this.overPlaces = [...this.places.values()].at(-1)?.nextSibling;
  }

  centre(name) {
    const { x, y, width, height } = this.places.get(name);
    return [x.baseVal.value + width.baseVal.value / 2, y.baseVal.value + height.baseVal.value / 2];
  }

  // The [x, y] of the grid's cell under the pointer. It is counted from a place, whose name is its own "x,y".
  cellAt({ clientX, clientY }) {
    const point = new DOMPoint(clientX, clientY).matrixTransform(this.frame.firstChild.getScreenCTM().inverse());
    const { width, height } = this.frame.querySelector("rect").getBBox();
    if (point.x < 0 || point.y < 0 || point.x >= width || point.y >= height) return null;
    const [known] = this.places.keys();
    const centre = this.centre(known);
    return [point.x, point.y].map((at, axis) => +known.split(",")[axis] + Math.round((at - centre[axis]) / this.run.cell));
  }

  // `links` has a [from, to, is on the solution] for each edge of the search.
  show(marks, links, focus) {
    if (!this.places.size) return;
    for (const [name, shape] of this.places) {
      const now = [...(marks.get(name) ?? []), ...(name === focus ? ["focus"] : [])];
      if (this.painted.get(name) === `${now}`) continue;
      this.painted.set(name, `${now}`);
      if (this.run.cell) {
        paint(shape, now, this.run.styles);
        shape.style.stroke = ""; // a cell has only its colour
        if (name === focus) shape.parentNode.insertBefore(shape, this.overPlaces); // several states may share a cell
      } else {
        paint(shape, marks.get(name) ?? [], this.run.styles);
        shape.classList.toggle("focus", name === focus);
      }
    }
    const paths = { jump: "", route: "" };
    for (const [from, to, isSolution] of links) {
      if (!this.places.has(from) || !this.places.has(to)) continue;
      const [start, end] = [this.centre(from), this.centre(to)];
      const isJump = this.run.cell && Math.hypot(end[0] - start[0], end[1] - start[1]) > 1.5 * this.run.cell;
      if (isSolution) paths.route += `M${start}L${end}`;
      else if (isJump) paths.jump += `M${start}L${end}`;
    }
    for (const [kind, line] of Object.entries(this.lines)) line.setAttribute("d", paths[kind]);
    follow(this.frame, this.places.get(focus) ?? this.places.get(this.run.names[0]));
  }
}

class Panel {
  constructor(root, run) {
    this.root = root;
    this.run = run;
    this.part("h3").textContent = run.title;
    this.scene = new Scene(this.part(".scene"), run);
    this.lists = Object.entries(run.tables).map(([name, table]) => this.makeList(name, table));
    this.starts = run.steps.flatMap((step, number) => (step.fresh ? [number] : []));
    if (this.starts.length < 2 || this.starts.length === run.steps.length) this.starts = [];
    root.classList.toggle("bare", !run.scene && !run.trees.length);
    this.rewind();
  }

  part(name) {
    return this.root.querySelector(name);
  }

  // Only the rows change from step to step, so a table keeps the keyboard's focus.
  makeList(name, { title, columns, down }) {
    const block = element("div", this.part(".lists"));
    const heading = element("b", block);
    const frame = element("div", block);
    frame.className = "list";
    frame.tabIndex = 0;
    const table = element("table", frame);
    table.dataset.table = name;
    const head = table.createTHead().insertRow();
    for (const column of columns) element("th", head, column);
    return { name, title, down, heading, frame, body: table.createTBody() };
  }

  rewind() {
    this.at = -1;
    this.round = -1;
    this.status = "";
  }

  apply(step) {
    if (step.fresh || this.round < 0) {
      this.round += 1;
      this.nodes = new Map();
      this.edges = new Map();
      this.rows = Object.fromEntries(this.lists.map(({ name }) => [name, []]));
    }
    this.status = step.status || this.status;
    for (const [node, key, value] of step.nodes) this.nodes.set(node, { marks: [], ...this.nodes.get(node), [key]: value });
    for (const [edge, marks] of step.edges) this.edges.set(edge, marks);
    for (const [table, place, row] of step.rows) {
      if (row) this.rows[table].splice(place, 0, row);
      else this.rows[table].splice(place, 1);
    }
  }

  last(mode) {
    return Math.max(0, (mode === "solution" ? this.run.solution : this.run.steps).length - 1);
  }

  show(mode, position) {
    const isSearch = mode === "search";
    const last = this.last("search");
    const target = isSearch ? Math.min(position, last) : last;
    if (target < this.at) this.rewind();
    while (this.at < target) this.apply(this.run.steps[++this.at]);

    const isOver = isSearch && position > last && !this.run.shortened;
    this.part(".ended").textContent = isOver ? this.part(".ended").dataset.words.replace("{}", last) : "";
    this.part(".shortened").textContent = isSearch && target === last ? this.run.shortened : "";
    this.part(".status").textContent = isSearch ? this.status : "";
    this.part(".rounds").hidden = !isSearch || !this.starts.length;
    this.part(".lists").hidden = !isSearch;
    if (isSearch) this.showStep(this.run.steps[target]);
    else this.showMove(position);
  }

  showStep(step) {
    const { names, portraits, ends, styles } = this.run;
    const isLive = (marks) => !marks.some((mark) => styles[mark].opacity);
    this.showNow(portraits[step.focus], step.caption);
    this.showTables(step);
    this.showTree(step.focus);
    if (!this.run.scene) return;
    const places = new Map(); // a place takes the marks of its state's newest live node
    for (const [node, { marks }] of this.nodes) {
      const isSettled = places.get(names[node])?.some((mark) => mark === "solution" || mark === "meeting");
      if (isLive(marks) && !isSettled) places.set(names[node], marks);
    }
    const live = [...this.edges].filter(([, marks]) => isLive(marks));
    const links = live.map(([edge, marks]) => [...ends[edge].map((node) => names[node]), marks.includes("solution")]);
    this.scene.show(places, links, names[step.focus]);
  }

  showMove(position) {
    const moves = this.run.solution.slice(0, position + 1);
    const { caption, name, portrait } = moves.at(-1) ?? { caption: this.part(".said").dataset.none };
    this.showNow(portrait, caption);
    const isBold = (marks) => marks.includes("solution") || marks.includes("principal");
    const namesakes = [...this.nodes].filter(([node, { marks }]) => isBold(marks) && this.run.names[node] === name);
    const visits = moves.filter((move) => move.name === name).length; // a game tree calls many nodes MAX
    this.showTree(namesakes[visits - 1]?.[0]);
    const links = moves.slice(1).map((move, before) => [moves[before].name, move.name, true]);
    this.scene.show(new Map(moves.map((move) => [move.name, ["solution"]])), links, name);
  }

  showNow(portrait, caption) {
    this.part(".portrait").innerHTML = portrait ?? "";
    this.part(".said").textContent = caption;
  }

  showTree(focus) {
    const frame = this.part(".tree");
    const { svg, note } = this.run.trees[this.round] ?? {};
    if (this.drawnRound !== this.round) hang(frame, svg);
    this.drawnRound = this.round;
    this.part(".hint").textContent = [...this.run.notes, frame.offsetParent || !svg ? note : ""].join(" ").trim();
    for (const [edge, group] of byAttribute(frame, "data-edge")) {
      const marks = this.edges.get(+edge);
      group.style.display = marks ? "" : "none";
      if (marks) paint(group.firstChild, marks, this.run.styles);
    }
    const groups = byAttribute(frame, "data-node");
    for (const [node, group] of groups) {
      const drawn = this.nodes.get(+node);
      group.style.display = drawn ? "" : "none";
      if (!drawn) continue;
      group.style.opacity = paint(group.firstChild, drawn.marks, this.run.styles).opacity ?? "";
      group.dataset.marks = drawn.marks.join(" ");
      group.firstChild.classList.toggle("focus", +node === focus);
      for (const [key, text] of byAttribute(group, "data-key")) text.textContent = drawn[key] ?? "";
    }
    follow(frame, groups.get(`${focus}`) ?? frame.querySelector("[data-node]"));
  }

  showTables(step) {
    const changed = new Set(step.rows.map(([, , row]) => row));
    const isQuiz = Boolean(this.root.closest(".quiz"));
    for (const { name, title, down, heading, frame, body } of this.lists) {
      const all = this.rows[name];
      const rows = down ? all.slice(-MAX_ROWS) : all.slice(0, MAX_ROWS);
      if (isQuiz && !down) rows.sort(([, a], [, b]) => a[0].localeCompare(b[0], "en", { numeric: true }));
      heading.textContent = `${title} (${rows.length < all.length ? `${rows.length} / ` : ""}${all.length})`;
      if (body.contains(document.activeElement)) frame.focus({ preventScroll: true });
      body.replaceChildren();
      for (const row of rows) {
        const [node, cells] = row;
        const line = body.insertRow();
        line.classList.toggle("changed", changed.has(row));
        for (const cell of cells) element("td", line, cell);
        if (node === null) continue;
        line.dataset.row = node;
        line.title = this.run.names[node];
        if (isQuiz) line.tabIndex = 0;
      }
    }
    // Scrolling makes the browser lay out the page, so it waits until all the tables are filled.
    for (const { down, frame } of this.lists) frame.scrollTop = down ? frame.scrollHeight : 0;
  }

  // The node, place or cell that an event points at, if any.
  picked(event) {
    const { node, row } = event.target.closest("[data-node], [data-row]")?.dataset ?? {};
    if (node ?? row) return { name: this.run.names[node ?? row], node: +(node ?? row), cell: null };
    if (!event.target.closest(".scene svg")) return null;
    if (this.run.cell) {
      const cell = this.scene.cellAt(event);
      return cell && { name: this.scene.places.has(`${cell}`) ? `${cell}` : null, node: null, cell };
    }
    const place = document.elementsFromPoint(event.clientX, event.clientY).find((shape) => shape.dataset.key);
    return place && { name: place.dataset.key, node: null, cell: null };
  }
}
