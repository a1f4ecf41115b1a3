// The setup of each mode, as the server takes it. The browser keeps them over a reload, and each edit can be undone.
import { t } from "./dom.js";
import { tell } from "./messages.js";

const KEY = "searchlab playground 1";
const MAX_UNDO = 200;
export const BARE = { uploads: {}, example: null, strategies: [], heuristics: [], keys: {} };

let stored = localStorage.getItem(KEY); // as this window last saw it
const kept = JSON.parse(stored) ?? { mode: "grid", setups: {} };
const histories = {};
let listener = () => {};

export const mode = () => kept.mode;
export const setup = () => kept.setups[kept.mode];
export const canUndo = () => history().length > 0;
export const onChange = (listen) => (listener = listen);

const history = () => (histories[kept.mode] ??= []);

function changed() {
  try {
    localStorage.setItem(KEY, JSON.stringify(kept));
    stored = localStorage.getItem(KEY);
  } catch {
    tell(
      "store",
      t("The browser has no room to keep this over a reload.", "浏览器空间不足，刷新后将无法保留这些内容。"),
    );
  }
  listener();
}

// Take over what was done in another window, which the next change here would otherwise overwrite.
function catchUp() {
  const latest = localStorage.getItem(KEY);
  if (document.hidden || !latest || latest === stored) return;
  stored = latest;
  for (const [name, theirs] of Object.entries(JSON.parse(latest).setups)) {
    if (JSON.stringify(theirs) === JSON.stringify(kept.setups[name])) continue;
    kept.setups[name] = theirs;
    if (name === kept.mode) listener();
  }
}
addEventListener("storage", catchUp);
addEventListener("visibilitychange", catchUp);

// Go to a mode. `first` is its setup if it has none yet.
export function enter(name, first) {
  kept.mode = name;
  kept.setups[name] ??= structuredClone({ ...BARE, ...first });
  changed();
}

// `change` alters the setup in place. An edit that `continues` the last, as in a drag, is undone with it.
export function edit(change, continues = false) {
  const before = JSON.stringify(setup());
  change(setup());
  if (JSON.stringify(setup()) === before) return false;
  if (!continues) history().push(before);
  if (history().length > MAX_UNDO) history().shift();
  changed();
  return true;
}

export function undo() {
  if (!canUndo()) return;
  kept.setups[kept.mode] = JSON.parse(history().pop());
  changed();
}
