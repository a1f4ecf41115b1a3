// The editor of sliding-tile boards.
import { button, caption, field, labelled, menu, part, svg, t } from "./dom.js";
import { editSketch, follow } from "./editing.js";
import { anySeed, open } from "./instances.js";

const SCRAMBLE = "12"; // random moves
const SMALL = 0.55; // the goal's size beside the start's

function swap(board, one, other) {
  [board[one], board[other]] = [board[other], board[one]];
}

function pressTile(press, role, cell, width) {
  function slide(sketch) {
    const blank = sketch[role].indexOf(0);
    const rows = Math.abs(Math.floor(blank / width) - Math.floor(cell / width));
    const columns = Math.abs((blank % width) - (cell % width));
    if (rows + columns === 1) swap(sketch[role], cell, blank);
  }
  function drop(event) {
    const target = document.elementFromPoint(event.clientX, event.clientY)?.closest(`[data-board=${role}] [data-cell]`);
    if (target) editSketch((sketch) => swap(sketch[role], cell, Number(target.dataset.cell)));
  }
  follow(press, { click: () => editSketch(slide), drop });
}

function drawBoard(sketch, role, transform) {
  const { width } = sketch;
  function drawTile(tile, cell) {
    const x = cell % width;
    const y = Math.floor(cell / width);
    const kind = tile === 0 ? "blank" : tile === sketch.goal[cell] ? "home" : "";
    return svg(
      "g",
      { class: `tile ${kind}`, "data-cell": cell, onpointerdown: (press) => pressTile(press, role, cell, width) },
      svg("rect", { x: x + 0.04, y: y + 0.04, width: 0.92, height: 0.92, rx: 0.12 }),
      tile > 0 && caption(x + 0.5, y + 0.5, tile),
    );
  }
  return svg("g", { "data-board": role, transform }, sketch[role].map(drawTile));
}

const spelt = (board) => board.join(board.length > 9 ? " " : "");

// A typed board keeps the other one, unless their sizes differ.
function typed(sketch, role, text) {
  const numbers = text.match(/[\d_]+/g) ?? [];
  const cells = numbers.length === sketch.start.length ? numbers.length : numbers.join("").length;
  const isOtherSize = role === "start" && cells !== sketch.start.length;
  const kept = isOtherSize ? {} : { "problem.start": spelt(sketch.start), ...shape(sketch) };
  open({ keys: { ...kept, [`problem.${role}`]: text } });
}

const shape = (sketch) => ({ "problem.goal": spelt(sketch.goal), "problem.width": String(sketch.width) });

export default {
  first: {
    problem: "puzzle",
    sketch: { start: [2, 8, 3, 1, 0, 4, 7, 6, 5], goal: [1, 2, 3, 8, 0, 4, 7, 6, 5], width: 3 },
    strategies: ["astar"],
    heuristics: ["misplaced", "manhattan"],
  },

  tools(sketch) {
    const scramble = (keys) => open({ keys: { ...keys, "problem.moves": SCRAMBLE, seed: anySeed() } });
    const sizes = [["", t("Size", "大小")], ...["2", "3", "4"].map((side) => [side, `${side}×${side}`])];
    const board = (words, role) =>
      labelled(
        words,
        field(role, spelt(sketch[role]), (text) => typed(sketch, role, text), { size: 9 }),
      );
    part("hint").textContent = t(
      "Click a tile to slide it, or drag it onto another to swap them.",
      "点击数码可滑动；把它拖到另一个数码上可交换。",
    );
    return [
      button(t("Scramble", "打乱"), () => scramble(shape(sketch))),
      menu("size", sizes, "", (side) => scramble({ "problem.size": side })),
      board(t("Start", "初始"), "start"),
      board(t("Goal", "目标"), "goal"),
    ];
  },

  draw(sketch) {
    const { width } = sketch;
    const height = sketch.start.length / width;
    return svg(
      "svg",
      { class: "puzzle", viewBox: `-0.2 0 ${width * (1 + SMALL) + 1.1} ${height}` },
      drawBoard(sketch, "start"),
      caption(width + 0.35, height / 2, "→"),
      drawBoard(sketch, "goal", `translate(${width + 0.7} ${(height * (1 - SMALL)) / 2}) scale(${SMALL})`),
    );
  },
};
