// A game's position, with a place to click for each move and the strategy's value of it.
import { button, caption, html, svg } from "./dom.js";

export const toneOf = (sign) => ({ 1: "win", "-1": "loss" })[sign] ?? "even";

// `thought` may be null, and so may `play`, if it is not your turn. `latest` is the cell of the strategy's reply, if any.
export function drawPosition(game, position, thought, play, latest) {
  const moves = position.moves.map((move, place) => {
    const { value, sign } = thought?.values[place] ?? {};
    const tone = toneOf(sign);
    const kinds = `move ${tone} ${place === thought?.move ? "best" : ""} ${play ? "playable" : ""}`;
    return { ...move, value, attributes: { class: kinds, "data-move": move.name, onclick: () => play?.(place) } };
  });
  if (position.heaps) return drawHeaps(position.heaps, moves);
  if (position.rows && moves.every((move) => move.cell)) return drawBoard(game, position.rows, moves, latest);
  const buttons = moves.map(({ name, value, attributes }) =>
    button([name, value && html("b", {}, ` ${value}`)], null, attributes),
  );
  return html("div", { class: "plain" }, html("pre", {}, position.text), html("div", { class: "row" }, buttons));
}

const disc = (x, y, kind) => svg("circle", { class: kind, cx: x + 0.5, cy: y + 0.5, r: 0.42 });
const valueAt = (x, y, value) => value && caption(x + 0.5, y + 0.5, value);

function drawMark(game, mark, x, y) {
  const kind = { X: "first", O: "second" }[mark] ?? "empty";
  if (game !== "tictactoe") return disc(x, y, kind);
  if (mark === "X") return svg("path", { class: kind, d: `M${x + 0.22} ${y + 0.22}l0.56 0.56m0 -0.56l-0.56 0.56` });
  return mark === "O" && svg("circle", { class: kind, cx: x + 0.5, cy: y + 0.5, r: 0.3 });
}

const dot = ([x, y]) => svg("circle", { class: "latest", cx: x + 0.5, cy: y + 0.5, r: 0.08 });

// The letters and numbers by which gomoku's moves are named.
function drawAxes(size) {
  const labels = Array.from({ length: size }, (_, place) => [
    caption(place + 0.5, size + 0.02, String.fromCharCode(65 + place)),
    caption(-0.02, place + 0.5, size - place),
  ]);
  return svg("g", { class: "axes" }, labels);
}

function drawBoard(game, rows, moves, latest) {
  const width = rows[0].length;
  const height = rows.length;
  const across = rows.map((_, y) => (game === "gomoku" ? `M0.5 ${y + 0.5}h${width - 1}` : y ? `M0 ${y}h${width}` : ""));
  const down = [...rows[0]].map((_, x) =>
    game === "gomoku" ? `M${x + 0.5} 0.5v${height - 1}` : x ? `M${x} 0v${height}` : "",
  );
  function drawMove({ name, cell: [x, y], value, attributes }) {
    const reach = game === "connect4" ? { y: 0, height } : { y, height: 1 }; // a click anywhere in the column
    const area = svg("rect", { x, width: 1, ...reach });
    return svg("g", attributes, svg("title", {}, name), area, disc(x, y), valueAt(x, y, value));
  }
  return svg(
    "svg",
    { class: `position ${game}`, viewBox: `-0.2 -0.2 ${width + 0.4} ${height + 0.4}` },
    svg("rect", { class: "paper", x: -0.2, y: -0.2, width: width + 0.4, height: height + 0.4, rx: 0.2 }),
    svg("path", { class: "lines", d: [...across, ...down].join("") }),
    rows.map((row, y) => [...row].map((mark, x) => drawMark(game, mark, x, y))),
    game === "gomoku" && drawAxes(width),
    latest && dot(latest),
    moves.map(drawMove),
  );
}

// A heap is a row. A click takes that counter and those to its right: the move "5>2" leaves 2 of 5.
function drawHeaps(heaps, moves) {
  const byName = new Map(moves.map((move) => [move.name, move]));
  function drawCounter(size, left, y) {
    const { value, attributes } = byName.get(`${size}>${left}`);
    return svg("g", attributes, disc(left, y), valueAt(left, y, value));
  }
  const drawHeap = (size, y) =>
    svg(
      "g",
      {},
      Array.from({ length: size }, (_, left) => drawCounter(size, left, y)),
    );
  const viewBox = `-0.5 -0.5 ${Math.max(5, ...heaps) + 1} ${Math.max(3, heaps.length) + 1}`;
  return svg("svg", { class: "position nim", viewBox }, heaps.map(drawHeap));
}
