// Plays traces side by side. A trace is a list of changes, so going back is replaying from the start.
(() => {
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

  class Panel {
    constructor(root, run, styles) {
      Object.assign(this, { root, run, styles });
      this.part = (name) => root.querySelector(name);
      this.part("h3").textContent = run.title;
      this.part(".scene").innerHTML = run.scene ?? "";
      this.places = byAttribute(this.part(".scene"), "data-key");
      this.painted = new Map();
      this.part(".tree").onclick = () => this.part(".tree").classList.toggle("whole");
      this.rewind();
    }

    rewind() {
      this.at = this.round = -1;
      this.clear();
    }

    clear() {
      this.nodes = new Map();
      this.edges = new Map();
      this.rows = Object.fromEntries(Object.keys(this.run.tables).map((name) => [name, []]));
    }

    apply(step) {
      if (step.fresh || this.round < 0) {
        this.round += 1;
        this.clear();
      }
      for (const [node, key, value] of step.nodes) this.nodes.set(node, { marks: [], ...this.nodes.get(node), [key]: value });
      for (const [edge, marks] of step.edges) this.edges.set(edge, marks);
      for (const [table, place, row] of step.rows) {
        if (row) this.rows[table].splice(place, 0, row);
        else this.rows[table].splice(place, 1);
      }
    }

    length(mode) {
      return (mode === "solution" ? this.run.solution : this.run.steps).length;
    }

    show(mode, position) {
      const { steps, names, portraits } = this.run;
      const target = mode === "solution" ? steps.length - 1 : Math.min(position, steps.length - 1);
      if (target < this.at) this.rewind();
      while (this.at < target) this.apply(steps[++this.at]);
      this.part(".lists").hidden = mode === "solution";
      if (mode === "solution") return this.showMove(position);
      const step = steps[target];
      this.showNow(portraits[step.focus], step.record ? `${step.record}. ${step.caption}` : step.caption);
      this.showTree(step.focus);
      this.showTables(step);
      const marks = new Map(); // a place takes the marks of its state's newest live node
      for (const [node, drawn] of this.nodes) {
        const live = !drawn.marks.some((mark) => this.styles[mark].opacity);
        if (live && !marks.get(names[node])?.includes("solution")) marks.set(names[node], drawn.marks);
      }
      this.showScene(marks, names[step.focus]);
    }

    showMove(position) {
      const moves = this.run.solution.slice(0, position + 1);
      const { move, name, portrait } = moves.at(-1) ?? {};
      this.showNow(portrait, moves.length ? `${moves.length - 1}. ${move} → ${name}` : this.part(".said").dataset.none);
      this.showTree([...this.nodes].find(([n, { marks }]) => marks.includes("solution") && this.run.names[n] === name)?.[0]);
      this.showScene(new Map(moves.map(({ name }) => [name, ["goal", "solution"]])), name);
    }

    showNow(portrait, caption) {
      this.part(".portrait").innerHTML = portrait ?? "";
      this.part(".said").textContent = caption;
    }

    showScene(marks, focus) {
      for (const [name, shape] of this.places) {
        const now = marks.get(name) ?? [];
        const look = `${now} ${name === focus}`;
        if (this.painted.get(name) === look) continue;
        this.painted.set(name, look);
        paint(shape, now, this.styles);
        if (shape.getAttribute("stroke") === "none") {
          // A cell of a grid has no outline, so its colour has to say it all.
          shape.style.stroke = "";
          if (now.includes("solution")) shape.style.fill = "#4cb672";
          if (name === focus) shape.style.fill = "#e66100";
        } else shape.classList.toggle("focus", name === focus);
      }
    }

    showTree(focus) {
      const frame = this.part(".tree");
      const { svg, note } = this.run.trees[this.round] ?? { svg: "" };
      this.part(".hint").textContent = [...this.run.notes, note].join(" ");
      if (this.drawnRound !== this.round) [frame.innerHTML, this.drawnRound] = [svg, this.round];
      for (const [edge, group] of byAttribute(frame, "data-edge")) {
        const marks = this.edges.get(+edge);
        group.style.display = marks ? "" : "none";
        if (marks) paint(group.firstChild, marks, this.styles);
      }
      for (const [node, group] of byAttribute(frame, "data-node")) {
        const drawn = this.nodes.get(+node);
        group.style.display = drawn ? "" : "none";
        if (!drawn) continue;
        group.style.opacity = paint(group.firstChild, drawn.marks, this.styles).opacity ?? "";
        group.dataset.marks = drawn.marks.join(" ");
        group.firstChild.classList.toggle("focus", +node === focus);
        for (const [key, text] of byAttribute(group, "data-key")) text.textContent = drawn[key] ?? "";
      }
      const inHand = frame.querySelector(`[data-node="${focus}"]`) ?? frame.querySelector("[data-node]");
      if (inHand) {
        const [inner, outer] = [inHand.getBoundingClientRect(), frame.getBoundingClientRect()];
        frame.scrollBy(inner.x + inner.width / 2 - outer.x - outer.width / 2, inner.y - outer.y - outer.height / 2);
      }
    }

    showTables(step) {
      const lists = this.part(".lists");
      const changed = new Set(step.rows.map(([, , row]) => row));
      lists.replaceChildren();
      for (const [name, { title, columns, down }] of Object.entries(this.run.tables)) {
        const rows = this.rows[name];
        const block = element("div", lists);
        const part = rows.length > MAX_ROWS ? `${MAX_ROWS} / ` : "";
        element("b", block, `${title} (${part}${rows.length})`);
        const list = element("div", block);
        const table = element("table", list);
        [list.className, table.dataset.table] = ["list", name];
        const head = table.createTHead().insertRow();
        for (const column of columns) element("th", head, column);
        const body = table.createTBody();
        for (const row of down ? rows.slice(-MAX_ROWS) : rows.slice(0, MAX_ROWS)) {
          const line = body.insertRow();
          line.classList.toggle("changed", changed.has(row));
          for (const cell of row[1]) element("td", line, cell);
        }
        if (down) list.scrollTop = list.scrollHeight;
      }
    }
  }

  function showLegend(legend, runs, styles) {
    const changes = runs.flatMap((run) => run.steps.flatMap((step) => step.nodes));
    const used = new Set(changes.flatMap(([, key, value]) => (key === "marks" ? value : [])));
    legend.replaceChildren();
    for (const [mark, { words, fill, stroke, width, dashed }] of Object.entries(styles)) {
      if (!used.has(mark)) continue;
      const entry = element("span", legend);
      const border = `${width ?? 1}px ${dashed ? "dashed" : "solid"} ${stroke ?? "#222"}`;
      Object.assign(element("i", entry).style, { background: fill ?? "#fff", border });
      entry.append(words);
    }
  }

  async function start(player) {
    const bytes = Uint8Array.from(atob(player.dataset.traces), (letter) => letter.charCodeAt(0));
    const { groups, marks } = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
    const part = (name) => player.querySelector(name);
    const [slider, play, mode] = [part(".slider"), part(".play"), part(".mode")];
    let panels = [];
    let timer = null;
    const announce = (name, detail) => player.dispatchEvent(new CustomEvent(`player:${name}`, { detail, bubbles: true }));

    function go(position) {
      slider.max = Math.max(1, ...panels.map((panel) => panel.length(mode.value))) - 1;
      slider.value = position; // the slider keeps it in range
      part("output").textContent = `${slider.value} / ${slider.max}`;
      for (const panel of panels) panel.show(mode.value, +slider.value);
      announce("step", { step: +slider.value, last: +slider.max });
    }

    function pause() {
      clearInterval(timer);
      [timer, play.textContent] = [null, play.dataset.play];
    }

    function toggle() {
      if (timer) return pause();
      if (slider.value === slider.max) go(0);
      const speed = +part(".speed").value;
      const stride = Math.ceil(speed / 25);
      play.textContent = play.dataset.pause;
      timer = setInterval(() => {
        go(+slider.value + stride);
        if (slider.value === slider.max) pause();
      }, (1000 * stride) / speed);
    }

    function jump(position) {
      pause();
      go(position);
    }

    function load() {
      const runs = groups[part(".instance").selectedIndex];
      const blank = part("template").content.firstElementChild;
      part(".panels").replaceChildren();
      panels = runs.map((run) => new Panel(part(".panels").appendChild(blank.cloneNode(true)), run, marks));
      showLegend(part(".legend"), runs, marks);
      jump(0);
    }

    const actions = {
      first: () => jump(0),
      back: () => jump(slider.value - 1),
      play: toggle,
      next: () => jump(+slider.value + 1),
      last: () => jump(slider.max),
    };
    const keys = { Home: "first", ArrowLeft: "back", " ": "play", ArrowRight: "next", End: "last" };
    for (const [name, action] of Object.entries(actions)) part(`.${name}`).onclick = action;
    player.onkeydown = (event) => {
      const own = event.target.matches("select") || (event.key === " " && event.target.matches("button"));
      if (own || !keys[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      actions[keys[event.key]]();
    };
    slider.oninput = () => jump(slider.value);
    mode.onchange = actions.first;
    part(".instance").onchange = load;
    part(".speed").onchange = () => timer && (pause(), toggle());
    load();
    player.dataset.ready = "true";
    player.onclick = ({ target }) => {
      const panel = panels.findIndex(({ root }) => root.contains(target));
      const node = target.closest("[data-node]")?.dataset.node;
      const name = panels[panel]?.run.names[node] ?? target.closest(".scene [data-key]")?.dataset.key;
      if (name) announce("pick", { panel, step: +slider.value, name, node: node ? +node : null, cell: null });
    };
    return {
      go: (step) => jump(Math.min(step, slider.max)),
      get step() { return +slider.value; },
      get last() { return +slider.max; },
      play: () => timer || toggle(),
      pause,
      remove: () => (pause(), player.remove()),
    };
  }

  window.Player = {
    mount(host, markup) {
      host.innerHTML = markup;
      return start(host.querySelector(".player"));
    },
  };

  document.querySelectorAll(".player").forEach(start);
})();
