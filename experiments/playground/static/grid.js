// The editor of grids.
import { caption, checkbox, menu, svg, t } from "./dom.js";
import { editSketch, follow, pointOf, stroke, toolButtons, toolOf } from "./editing.js";
import { anySeed, open } from "./instances.js";

const SIZES = [
  [10, 8],
  [20, 15],
  [32, 24],
];
const DRAG = t("Drag S and G to move them.", "拖动 S 和 G 可移动起点和终点。");
const mud = (cost) => [
  t(`Cost ${cost}`, `代价 ${cost}`),
  t(`Draw terrain that costs ${cost} to enter. `, `绘制进入代价为 ${cost} 的地形。`) + DRAG,
];
const TOOLS = {
  wall: [
    t("Wall", "墙"),
    t("Drag to draw walls, or from a wall to rub them out. ", "拖动画墙；从墙上开始拖动则擦除。") + DRAG,
  ],
  mud: mud(3),
  swamp: mud(9),
  erase: [t("Erase", "擦除"), t("Drag to clear cells. ", "拖动以清空格子。") + DRAG],
};
const MARKS = { wall: "#", mud: "3", swamp: "9", erase: "." };

function blank(width, height) {
  const y = Math.floor(height / 2);
  const margin = Math.floor(width / 6);
  const rows = Array.from({ length: height }, () => Array(width).fill("."));
  return { rows, start: [margin, y], goals: [[width - 1 - margin, y]] };
}

// A wall in the shape of a cup, which greedy search walks into.
function cup() {
  const sketch = { ...blank(20, 15), diagonal: false };
  for (let y = 4; y <= 10; y++) sketch.rows[y][12] = "#";
  for (let x = 8; x < 12; x++) sketch.rows[4][x] = sketch.rows[10][x] = "#";
  return sketch;
}

const same = (one, other) => one[0] === other[0] && one[1] === other[1];
const ends = (sketch) => [sketch.start, ...sketch.goals];
const isFree = (sketch, [x, y]) => sketch.rows[y]?.[x] && !ends(sketch).some((end) => same(end, [x, y]));

function cellOf(event) {
  const { x, y } = pointOf(event);
  return [Math.floor(x), Math.floor(y)];
}

// Every cell on the way, as a quick hand skips some.
function between([x, y], [toX, toY]) {
  const steps = Math.max(Math.abs(toX - x), Math.abs(toY - y), 1);
  const along = (from, to, step) => Math.round(from + ((to - from) * step) / steps);
  return Array.from({ length: steps + 1 }, (_, step) => [along(x, toX, step), along(y, toY, step)]);
}

function dragEnd(press, place) {
  const change = stroke();
  const moveTo =
    ([x, y]) =>
    (sketch) => {
      if (isFree(sketch, [x, y]) && sketch.rows[y][x] === ".") ends(sketch)[place].splice(0, 2, x, y);
    };
  follow(press, { move: (event) => change(moveTo(cellOf(event))) });
}

function paint(press, mark) {
  const change = stroke();
  let last = cellOf(press);
  function move(event) {
    const cells = between(last, cellOf(event));
    last = cells.at(-1);
    change((sketch) => {
      for (const [x, y] of cells.filter((cell) => isFree(sketch, cell))) sketch.rows[y][x] = mark;
    });
  }
  move(press);
  follow(press, { move });
}

function pressed(press, sketch) {
  const [x, y] = cellOf(press);
  const place = ends(sketch).findIndex((end) => same(end, [x, y]));
  const mark = MARKS[toolOf(TOOLS)];
  if (place >= 0) dragEnd(press, place);
  else paint(press, sketch.rows[y]?.[x] === mark ? "." : mark);
}

const square = ([x, y], attributes) => svg("rect", { x, y, width: 1, height: 1, ...attributes });
const letter = ([x, y], words) => caption(x + 0.5, y + 0.5, words);

function terrain(mark, cell) {
  if (mark === "#") return square(cell, { class: "wall" });
  return mark !== "." && [square(cell, { class: "mud", opacity: 0.1 + 0.06 * mark }), letter(cell, mark)];
}

function token([x, y], words, kind) {
  return svg("g", { class: kind }, svg("circle", { cx: x + 0.5, cy: y + 0.5, r: 0.48 }), letter([x, y], words));
}

export default {
  first: { problem: "grid", sketch: cup(), strategies: ["astar", "bfs"] },

  tools(sketch) {
    const sizes = SIZES.map(([width, height], place) => [place, t("Empty ", "空白 ") + `${width}×${height}`]);
    const options = [["", t("New", "新建")], ...sizes, ["maze", t("Random maze", "随机迷宫")]];
    function begin(choice) {
      if (choice === "maze") open({ keys: { "problem.size": "21", seed: anySeed() } });
      else editSketch((sketch) => Object.assign(sketch, blank(...SIZES[choice])));
    }
    const diagonal = (on) => editSketch((sketch) => (sketch.diagonal = on));
    const diagonals = checkbox(t("Diagonal", "斜行"), sketch.diagonal, diagonal);
    return [toolButtons(TOOLS), diagonals, menu("new", options, "", begin)];
  },

  draw(sketch, flaws) {
    const width = sketch.rows[0].length;
    const height = sketch.rows.length;
    const across = sketch.rows.map((_, y) => `M0 ${y}h${width}`);
    const down = sketch.rows[0].map((_, x) => `M${x} 0v${height}`);
    return svg(
      "svg",
      { class: "grid", viewBox: `0 0 ${width} ${height}`, onpointerdown: (press) => pressed(press, sketch) },
      svg("rect", { class: "paper", width, height }),
      svg("path", { d: [...across, ...down].join("") }),
      sketch.rows.map((row, y) => row.map((mark, x) => terrain(mark, [x, y]))),
      token(sketch.start, "S", "start"),
      sketch.goals.map((goal) => token(goal, "G", "goal")),
      flaws.flat().map((name) => square(name.split(",").map(Number), { class: "flaw", "data-name": name })),
    );
  },
};
