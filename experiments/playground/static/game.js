// Playing against a strategy. The setup holds the moves so far, and the server knows the rules.
import { shortName } from "./chooser.js";
import { button, checkbox, field, fill, html, labelled, menu, part, t } from "./dom.js";
import { drawPosition, toneOf } from "./positions.js";
import { tell } from "./messages.js";
import { ask } from "./server.js";
import { edit, mode, setup } from "./store.js";

const PAUSE = 700; // milliseconds for which the strategy's values show before it moves
const MAX_BARS = 12;
const TAKE = t(
  "Your move: click a counter to take it and those to its right.",
  "该你走了：点击一枚棋子，取走它及其右边的棋子。",
);
const GAMES = {
  tictactoe: { title: t("Tic-tac-toe", "井字棋"), keys: {} },
  nim: { title: t("Nim", "取子游戏（Nim）"), keys: { "problem.start": "3,4,5" } },
  connect4: { title: t("Connect Four", "四子棋"), keys: { "problem.start": "empty", "strategy.depth_limit": "6" } },
  gomoku: { title: t("Gomoku", "五子棋"), keys: { "problem.size": "9", "strategy.depth_limit": "3" } },
};

const options = JSON.parse(localStorage.getItem("searchlab game")) ?? { youBegin: true, hints: true };
let reply = null; // the strategy's last thoughts on a move of its own

export const firstGame = { problem: "tictactoe", strategies: ["alphabeta"], moves: [] };

export const usualKeys = () => GAMES[setup().problem]?.keys ?? {};

const isYourTurn = () => (setup().moves.length % 2 === 0) === options.youBegin;

function setOption(name, value) {
  options[name] = value;
  localStorage.setItem("searchlab game", JSON.stringify(options));
  playOn();
}

function newGame(changes) {
  edit((setup) => Object.assign(setup, { moves: [] }, changes));
}

export function gameTools(games) {
  const { problem, keys } = setup();
  const titles = games.map((name) => [name, GAMES[name]?.title ?? shortName(name)]);
  const choose = (name) =>
    newGame({ problem: name, strategies: ["alphabeta"], heuristics: [], keys: { ...GAMES[name]?.keys } });
  const setting = (words, key) =>
    labelled(
      words,
      field(key, keys[key], (value) => newGame({ keys: { ...keys, [key]: value } }), { size: 6 }),
    );
  return [
    menu("game", titles, problem, choose),
    problem === "nim" && setting(t("Heaps", "各堆"), "problem.start"),
    problem === "gomoku" && setting(t("Size", "大小"), "problem.size"),
    button(t("New game", "新的一局"), () => newGame()),
    checkbox(t("I begin", "我先走"), options.youBegin, (on) => setOption("youBegin", on)),
    checkbox(t("Show values for my moves", "显示我方各走法的值"), options.hints, (on) => setOption("hints", on)),
  ];
}

const numberOf = ({ sign, size }) => sign * (size ?? Number.MAX_VALUE); // a sure win has no size

// A bar for each move. Of many, the best are shown.
function drawValues(title, { moves }, { values, move: chosen }) {
  const valued = moves.map(({ name }, place) => ({ name, place, ...values[place] })).filter((move) => move.value);
  const better = (one, other) => (other.place === chosen) - (one.place === chosen) || numberOf(other) - numberOf(one);
  const listed = valued.length > MAX_BARS ? valued.sort(better).slice(0, MAX_BARS) : valued;
  const largest = Math.max(1, ...listed.map((move) => move.size ?? 0));
  function drawBar(move) {
    const share = Math.min(1, Math.abs(numberOf(move)) / largest);
    const bar = html("i", { class: toneOf(move.sign), style: `width: ${50 * share}%` });
    const depth = move.depth && t(`${move.depth} moves ahead`, `向前看 ${move.depth} 步`);
    const basis = move.visits
      ? t(`${move.visits} playouts`, `模拟 ${move.visits} 次`)
      : move.exact
        ? t("exact", "精确值")
        : depth;
    const cells = [move.name, html("span", { class: "bar" }, bar), move.value, basis];
    return html(
      "tr",
      { class: move.place === chosen && "chosen" },
      cells.map((cell) => html("td", {}, cell)),
    );
  }
  const none = t("This strategy gives no value for each move.", "该策略不给出各走法的值。");
  return html(
    "section",
    {},
    html("h2", {}, title),
    listed.length ? html("table", {}, listed.map(drawBar)) : html("p", {}, none),
  );
}

const hasReplied = () => reply && String(reply.moves) === String(setup().moves) && reply.problem === setup().problem;

function drawThoughts(advice) {
  const note = t(
    "A value is for the player who moves: above 0 is good for that player.",
    "值是对走棋一方而言的：大于 0 表示对该方有利。",
  );
  fill(
    "thoughts",
    hasReplied() &&
      drawValues(t("Its last move, among its choices", "它上一步的各个选择"), reply.position, reply.thought),
    advice,
    html("p", {}, note),
  );
}

function verdict(utility) {
  if (utility === 0) return t("A draw.", "平局。");
  return utility > 0 === isYourTurn() ? t("You win!", "你赢了！") : t("You lose.", "你输了。");
}

function say(words, turn) {
  part("hint").textContent = words;
  document.body.dataset.turn = turn;
}

async function turn(isOutdated) {
  if (mode() !== "game") return;
  const isOver = () => isOutdated() || mode() !== "game";
  const played = setup().moves.length;
  const position = await ask("position", setup());
  if (isOver()) return;
  tell("run", position.error);
  if (position.error) {
    for (const id of ["canvas", "hint", "thoughts"]) fill(id); // they may be another game's
    return;
  }
  const yours = isYourTurn();
  const move = (place) => setup().moves.length === played && edit(({ moves }) => moves.push(place));
  const latest = hasReplied() && reply.position.moves[reply.thought.move].cell;
  const show = (thought) =>
    fill("canvas", drawPosition(setup().problem, position, thought, yours ? move : null, latest));
  show(null);
  drawThoughts();
  if (!position.moves.length) return say(verdict(position.utility), "over");
  if (yours) say(position.heaps ? TAKE : t("Your move.", "该你走了。"), "yours");
  else say(t("It is thinking…", "它在思考…"), "its");
  if (yours && !options.hints) return;
  const thought = await ask("think", setup());
  if (isOver()) return;
  tell("run", thought.error);
  if (thought.error) return;
  show(thought);
  if (yours)
    return drawThoughts(drawValues(t("Your moves, as it values them", "它对你各走法的估值"), position, thought));
  await new Promise((resolve) => setTimeout(resolve, PAUSE));
  if (isOver()) return;
  reply = { position, thought, problem: setup().problem, moves: [...setup().moves, thought.move] };
  edit(({ moves }) => moves.push(thought.move), true); // undone with the move that it answers
}

let turns = 0;

// A new turn does not wait for the thoughts of an old one, so your move shows at once.
export function playOn() {
  const number = ++turns;
  document.body.dataset.turn = "";
  turn(() => number !== turns);
}
