// Plays traces side by side, under one set of controls.

const MOST_AT_FIRST = 4; // panels. The others are a click away
const USUAL_SECONDS = 20; // that a long trace plays for, unless a speed is chosen
const KEYS = {
  Home: "first",
  ArrowLeft: "back",
  PageUp: "back", // a presenter's remote sends these two
  PageDown: "next",
  " ": "play",
  ArrowRight: "next",
  End: "last",
  w: "whole",
  f: "full",
};

async function unpack(root) {
  const bytes = Uint8Array.from(atob(root.dataset.traces), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

class Player {
  static mounted = new WeakMap(); // the player of each host
  static newest = new WeakMap(); // the markup that each host was last given

  // Puts a player in the place of what `host` holds. Of two calls at once, the later one wins.
  static async mount(host, markup, { compact = false, whole = false, step = 0 } = {}) {
    const root = document.createRange().createContextualFragment(markup).querySelector(".player");
    root.classList.toggle("compact", compact);
    Player.newest.set(host, root);
    const groups = await unpack(root);
    if (Player.newest.get(host) !== root) return new Player(root, groups);
    const old = Player.mounted.get(host);
    old?.pause();
    root.classList.toggle("fitted", old ? old.root.matches(".fitted") : whole);
    host.replaceChildren(root);
    const player = new Player(root, groups, step, old);
    Player.mounted.set(host, player);
    return player;
  }

  // `groups` has the runs of each instance. The choices of an `old` player carry over.
  constructor(root, groups, step = 0, old = null) {
    this.root = root;
    this.groups = groups;
    this.timer = null;
    for (const menu of old ? [".speed", ".view"] : []) this.part(menu).value = old.part(menu).value;
    this.part(".whole").ariaPressed = root.matches(".fitted");
    this.listen();
    this.load(step);
    root.dataset.ready = "true";
  }

  part(name) {
    return this.root.querySelector(name);
  }

  get step() {
    return +this.part(".slider").value;
  }

  get last() {
    return +this.part(".slider").max;
  }

  get shown() {
    return this.panels.filter((panel) => !panel.root.hidden);
  }

  go(step) {
    this.pause();
    this.show(step);
  }

  play() {
    this.go(this.step === this.last ? 0 : this.step);
    const speed = +this.part(".speed").value || Math.max(2, this.last / USUAL_SECONDS);
    const stride = Math.ceil(speed / 25);
    this.part(".play").textContent = this.part(".play").dataset.pause;
    this.timer = setInterval(() => {
      this.show(this.step + stride);
      if (this.step === this.last) this.pause();
    }, (1000 * stride) / speed);
  }

  pause() {
    clearInterval(this.timer);
    this.timer = null;
    this.part(".play").textContent = this.part(".play").dataset.play;
  }

  remove() {
    this.pause();
    this.root.remove();
  }

  announce(name, detail) {
    this.root.dispatchEvent(new CustomEvent(`player:${name}`, { detail, bubbles: true }));
  }

  show(step) {
    const mode = this.part(".mode").value;
    const slider = this.part(".slider");
    slider.max = Math.max(0, ...this.shown.map((panel) => panel.last(mode)));
    slider.value = Math.min(step, this.last);
    this.part("output").textContent = `${this.step} / ${this.last}`;
    for (const panel of this.shown) panel.show(mode, this.step);
    this.announce("step", { step: this.step, last: this.last });
  }

  // Goes to the start of the next round of these panels, or of the one before.
  jumpRound(panels, isLater) {
    const starts = panels.flatMap((panel) => panel.starts);
    if (isLater) this.go(Math.min(this.last, ...starts.filter((start) => start > this.step)));
    else this.go(Math.max(0, ...starts.filter((start) => start < this.step)));
  }

  load(step) {
    const runs = this.groups[this.part(".instance").selectedIndex];
    this.part(".panels").replaceChildren();
    this.part(".runs").replaceChildren();
    this.part(".runs").hidden = runs.length < 3;
    this.panels = runs.map((run, number) => this.addPanel(run, number < MOST_AT_FIRST));
    this.part(".view").hidden = !runs.some((run) => run.scene && run.trees.length);
    this.part(".whole").hidden = !runs.some((run) => (run.scene && !run.cell) || run.trees.length);
    this.arrange(step);
  }

  addPanel(run, isShown) {
    const root = this.part("template").content.firstElementChild.cloneNode(true);
    const panel = new Panel(this.part(".panels").appendChild(root), run);
    panel.part(".earlier").onclick = () => this.jumpRound([panel], false);
    panel.part(".later").onclick = () => this.jumpRound([panel], true);
    root.hidden = !isShown;

    const label = element("label", this.part(".runs"));
    const box = Object.assign(element("input", label), { type: "checkbox", checked: isShown });
    label.append(" ", run.title);
    box.onchange = () => {
      root.hidden = !box.checked;
      this.arrange(this.step);
    };
    return panel;
  }

  arrange(step) {
    const count = this.shown.length;
    this.root.style.setProperty("--columns", count <= 3 ? count : Math.ceil(Math.sqrt(count)));
    this.root.dataset.view = this.part(".view").value;
    this.showLegend();
    this.go(step);
  }

  showLegend() {
    const legend = this.part(".legend");
    const { view } = this.root.dataset;
    const entries = this.shown.flatMap(({ run }) => [
      ...(view !== "map" || !run.scene ? run.legend.tree : []),
      ...(view !== "tree" || !run.trees.length ? run.legend.map : []),
    ].map((mark) => [mark, run.styles[mark]]));
    legend.replaceChildren();
    for (const [mark, { words, fill, stroke, width, dashed, isLine }] of new Map(entries)) {
      const entry = element("span", legend);
      const sample = element("i", entry);
      sample.dataset.mark = mark;
      const border = `${width ?? 1}px ${dashed ? "dashed" : "solid"} ${stroke ?? "#222"}`;
      Object.assign(sample.style, isLine ? { borderTop: border, height: "0.5em" } : { background: fill ?? "#fff", border });
      entry.append(words);
    }
  }

  listen() {
    const actions = {
      first: () => this.go(0),
      back: () => this.go(this.step - 1),
      play: () => (this.timer ? this.pause() : this.play()),
      next: () => this.go(this.step + 1),
      last: () => this.go(this.last),
      whole: () => {
        this.part(".whole").ariaPressed = this.root.classList.toggle("fitted");
        this.show(this.step);
      },
      full: () => (document.fullscreenElement ? document.exitFullscreen() : this.root.requestFullscreen()),
    };
    for (const [name, action] of Object.entries(actions)) this.part(`.${name}`).onclick = action;
    this.part(".full").hidden = !document.fullscreenEnabled;
    this.part(".slider").oninput = () => this.go(this.step);
    this.part(".mode").onchange = actions.first;
    this.part(".instance").onchange = () => this.load(0);
    this.part(".speed").onchange = () => this.timer && this.play();
    this.part(".view").onchange = () => this.arrange(this.step);
    this.root.onfullscreenchange = () => this.show(this.step);
    this.root.onclick = (event) => this.pick(event);
    this.root.onkeydown = (event) => this.press(event);
    // Firefox presses a button when Space comes up.
    this.root.onkeyup = (event) => event.key === " " && event.target.matches("button") && event.preventDefault();
  }

  pick(event) {
    const panel = this.panels.findIndex(({ root }) => root.contains(event.target));
    const picked = this.panels[panel]?.picked(event);
    if (picked) this.announce("pick", { panel, step: this.step, ...picked });
  }

  // The keys work wherever the focus is in the player. Only a menu or a tick box keeps Space for itself.
  press(event) {
    const { key, target } = event;
    if (key === "Enter" && target.matches("tr")) return this.pick(event);
    const button = KEYS[key] ?? KEYS[key.toLowerCase()];
    if (!button || event.altKey || event.ctrlKey || event.metaKey || this.root.closest(".quiz")) return;
    if (key === " " && target.matches("select, [type=checkbox]")) return;
    event.preventDefault();
    this.root.closest(".theatre")?.scrollIntoView({ block: "nearest" });
    if (event.shiftKey && key.startsWith("Arrow")) this.jumpRound(this.shown, key === "ArrowRight");
    else this.part(`.${button}`).click();
  }
}

window.Player = Player;
document.querySelectorAll(".player").forEach(async (root) => new Player(root, await unpack(root)));
