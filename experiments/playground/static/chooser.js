// Choosing strategies, heuristics, their settings and the conventions. The server says what there is.
import { button, field, fill, html, labelled, menu, part, t } from "./dom.js";
import { edit, setup } from "./store.js";

const WORDS = {
  "strategy.depth_limit": t("Depth limit", "深度界限"),
  "strategy.weight": t("Weight", "权重"),
  "strategy.width": t("Width", "宽度"),
  "strategy.exploration": t("Exploration", "探索系数"),
  convention: t("Course", "教材"),
  "convention.goal_test": t("Goal test", "目标检测"),
  "convention.duplicates": t("Duplicates", "重复状态"),
  "convention.reopen": t("Reopening", "重新打开"),
  "convention.ties": t("Ties", "并列时"),
  "convention.order": t("Order of moves", "后继的顺序"),
  "convention.dfs_child": t("DFS takes", "深度优先先取"),
};

// FILE.py:NAME without its folder.
export const shortName = (name) => name.replace(/[^\s]*[\\/]/g, "");

function setKey(key, value) {
  edit(({ keys }) => (value ? (keys[key] = value) : delete keys[key]));
}

const wordsOf = (key) => WORDS[key] ?? key.split(".")[1];

function keyMenu(key, values, usual) {
  const options = [
    ["", usual],
    ...values
      .map(String)
      .filter((value) => value !== usual)
      .map((value) => [value, value]),
  ];
  return labelled(
    wordsOf(key),
    menu(key, options, setup().keys[key], (value) => setKey(key, value)),
  );
}

function settingsOf(strategies, choices) {
  const all = strategies.flatMap((name) => Object.entries(choices.strategies[name]?.settings ?? {}));
  return new Map(all.map(([name, setting]) => [`strategy.${name}`, setting]));
}

function drawSetting([key, { usual, words }]) {
  if (words) return keyMenu(key, words, usual);
  return labelled(
    wordsOf(key),
    field(key, setup().keys[key], (value) => setKey(key, value), { size: 3, placeholder: usual }),
  );
}

// A setting goes with the last strategy that has it, and one of `usualKeys` comes back with the first.
function choose(list, names, choices) {
  edit((setup) => {
    setup[list] = names;
    if (list !== "strategies") return;
    const offered = settingsOf(names, choices);
    const keys = Object.entries({ ...choices.usualKeys, ...setup.keys });
    setup.keys = Object.fromEntries(keys.filter(([key]) => !key.startsWith("strategy.") || offered.has(key)));
  });
}

// A menu for each one that is chosen and, if there may be `several`, one that adds another.
function drawList(list, words, options, chosen, choices, several) {
  const set = (names) => choose(list, [...new Set(names)], choices);
  const all = [...new Map([...chosen.map((name) => [name, shortName(name)]), ...options])];
  const chips = chosen.map((name, place) => {
    const remover = button("×", () => set(chosen.toSpliced(place, 1)), {
      "aria-label": t(`Remove ${name}`, `移除 ${name}`),
    });
    return html(
      "span",
      { class: "chip" },
      menu(list, all, name, (other) => set(chosen.with(place, other))),
      chosen.length > 1 && remover,
    );
  });
  const others = options.filter(([name]) => !chosen.includes(name));
  const adder = menu(`add-${list}`, [["", "+"], ...others], "", (name) => set([...chosen, name]));
  return html("span", { class: "chosen-ones" }, html("b", {}, words), chips, several && others.length > 0 && adder);
}

// Less usual choices fold away, and the summary counts those that are made.
function drawMore(controls) {
  const made = controls.filter((label) => label.lastChild.value).length;
  const summary = html("summary", {}, t("Conventions", "约定"), made > 0 && ` (${made})`);
  return html(
    "details",
    { open: part("chooser").querySelector("details[open]") !== null },
    summary,
    html("div", {}, controls),
  );
}

export function drawChooser(choices, conventions, several) {
  const { usual } = choices;
  const strategies = setup().strategies.length ? setup().strategies : [usual.strategy];
  const heuristics = setup().heuristics.length ? setup().heuristics : [usual.heuristic ?? "zero"];
  const titles = Object.entries(choices.strategies).map(([name, { title }]) => [name, shortName(title)]);
  const names = choices.heuristics.map((name) => [name, shortName(name)]);
  const isPaths = choices.family === "paths";
  const settings = [...settingsOf(strategies, choices)];
  const isFolded = ([, { words }]) => isPaths && words;
  const rules = Object.entries(conventions).map(([key, values]) => keyMenu(key, values, "default"));
  const estimate = choices.family === "games" ? t("Evaluation", "估值函数") : t("Heuristic", "启发函数");
  fill(
    "chooser",
    drawList("strategies", t("Strategy", "策略"), titles, strategies, choices, several),
    settings.filter((setting) => !isFolded(setting)).map(drawSetting),
    names.length > 1 && drawList("heuristics", estimate, names, heuristics, choices, several),
    isPaths && drawMore([...rules, ...settings.filter(isFolded).map(drawSetting)]),
  );
}
