// The editor of graphs. A node's x and y run from 0 to 100, with y upwards.
import { button, checkbox, part, svg, t } from "./dom.js";
import { editSketch, follow, pointOf, refuse, shortNumber, stroke } from "./editing.js";
import { toolButtons, toolOf, typeNumber, typeOver } from "./editing.js";

const SIDE = 100;
const HALF_HEIGHT = 3; // of a node
const H_LABEL = { halfWidth: 5, depth: HALF_HEIGHT + 3.5 }; // under a node, from its centre
const NUMBERS = t("Click a cost or an h to change it.", "点击代价或 h 可修改。");
const TOOLS = {
  move: [t("Move", "移动"), t("Drag a node, or click it to rename it. ", "拖动节点，或点击它以改名。") + NUMBERS],
  add: [
    t("Add", "添加"),
    t(
      "Click for a new node. Drag from one node to another for an edge.",
      "点击空白处添加节点；从一个节点拖到另一个节点添加边。",
    ),
  ],
  remove: [t("Delete", "删除"), t("Click a node or an edge to delete it.", "点击节点或边以删除。")],
  start: [t("Start", "起点"), t("Click the node to start from.", "点击作为起点的节点。")],
  goal: [
    t("Goal", "终点"),
    t("Click the goal. Shift and a click adds another.", "点击终点；按住 Shift 点击可添加多个终点。"),
  ],
};

const nodeOf = (sketch, name) => sketch.nodes.find((node) => node.name === name);
const onPaper = (node) => ({ x: node.x, y: SIDE - node.y });
const zoomOf = (sketch) => (sketch.nodes.length <= 10 ? 1.5 : 1); // of nodes and numbers
const placed = (sketch, { x, y }) => `translate(${x} ${y}) scale(${zoomOf(sketch)})`;
const halfWidth = ({ name }) => Math.max(HALF_HEIGHT, 1.4 + 0.9 * name.replace(/[^\0-\u2e7f]/g, "..").length);

function placeOf(event) {
  const { x, y } = pointOf(event);
  const inside = (value) => Math.round(Math.min(SIDE, Math.max(0, value)));
  return { x: inside(x), y: inside(SIDE - y) };
}

function joins(sketch, edge, from, to) {
  return (edge.from === from && edge.to === to) || (!sketch.directed && edge.from === to && edge.to === from);
}

function addNode(sketch, place) {
  const nameOf = (number) => String.fromCharCode(65 + (number % 26)) + (Math.floor(number / 26) || "");
  let number = 0;
  while (nodeOf(sketch, nameOf(number))) number++;
  sketch.nodes.push({ name: nameOf(number), ...place, h: 0 });
}

function addEdge(sketch, from, to) {
  if (to && to !== from && !sketch.edges.some((edge) => joins(sketch, edge, from, to))) {
    sketch.edges.push({ from, to, cost: 1 });
  }
}

function removeNode(sketch, name) {
  const goals = sketch.goals.filter((goal) => goal !== name);
  if (name === sketch.start || !goals.length) {
    return refuse(
      t("Choose another start or goal before you delete this one.", "请先另选起点或终点，再删除这个节点。"),
    );
  }
  sketch.goals = goals;
  sketch.nodes = sketch.nodes.filter((node) => node.name !== name);
  sketch.edges = sketch.edges.filter((edge) => edge.from !== name && edge.to !== name);
}

function rename(sketch, old, name) {
  if (!name || nodeOf(sketch, name))
    return refuse(t("Each node needs a name of its own.", "每个节点都需要一个不同的名字。"));
  const renamed = (one) => (one === old ? name : one);
  nodeOf(sketch, old).name = name;
  sketch.start = renamed(sketch.start);
  sketch.goals = sketch.goals.map(renamed);
  for (const edge of sketch.edges) Object.assign(edge, { from: renamed(edge.from), to: renamed(edge.to) });
}

function drawEdgeFrom(press, node) {
  const { x, y } = onPaper(node);
  const line = svg("line", { class: "new", x1: x, y1: y });
  function move(event) {
    line.setAttribute("x2", pointOf(event).x);
    line.setAttribute("y2", pointOf(event).y);
    part("canvas").querySelector("svg").prepend(line);
  }
  function drop(event) {
    line.remove();
    const to = document.elementFromPoint(event.clientX, event.clientY)?.closest("#canvas [data-name]")?.dataset.name;
    editSketch((sketch) => addEdge(sketch, node.name, to));
  }
  follow(press, { move, drop });
}

function pressNode(press, node) {
  const { name } = node;
  const change = stroke();
  const uses = {
    move: () =>
      follow(press, {
        move: (event) => change(() => Object.assign(node, placeOf(event))),
        click: (event) => typeOver(event, name, (typed) => editSketch((sketch) => rename(sketch, name, typed))),
      }),
    add: () => drawEdgeFrom(press, node),
    remove: () => editSketch((sketch) => removeNode(sketch, name)),
    start: () => editSketch((sketch) => (sketch.start = name)),
    goal: () => editSketch((sketch) => (sketch.goals = [...new Set([...(press.shiftKey ? sketch.goals : []), name])])),
  };
  uses[toolOf(TOOLS)]();
}

// `holder[key]` is a cost or an h.
function pressNumber(press, holder, key) {
  follow(press, {
    click: (event) => typeNumber(event, holder[key], (value) => editSketch(() => (holder[key] = value))),
  });
}

function pressEdge(press, edge) {
  if (toolOf(TOOLS) === "remove") editSketch((sketch) => sketch.edges.splice(sketch.edges.indexOf(edge), 1));
  else pressNumber(press, edge, "cost");
}

function pressPaper(press) {
  if (toolOf(TOOLS) === "add" && press.target.matches("svg")) editSketch((sketch) => addNode(sketch, placeOf(press)));
}

function drawEdge(sketch, edge, flaws) {
  const head = nodeOf(sketch, edge.to);
  const from = onPaper(nodeOf(sketch, edge.from));
  const to = onPaper(head);
  const angle = Math.atan2(to.y - from.y, to.x - from.x);
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const toRim = (x, y) => zoomOf(sketch) / Math.max(Math.abs(Math.cos(angle)) / x, Math.abs(Math.sin(angle)) / y);
  const endsBelowH = sketch.directed && to.y < from.y; // the h would hide the arrow's tip
  const rim = Math.max(toRim(halfWidth(head), HALF_HEIGHT), endsBelowH ? toRim(H_LABEL.halfWidth, H_LABEL.depth) : 0);
  const hasWayBack = sketch.edges.some((other) => other.from === edge.to && other.to === edge.from);
  const along = (hasWayBack ? 0.35 : 0.5) + (2 * zoomOf(sketch) * Math.sin(angle)) / (length || 1); // clear of the upper node's h
  const middle = { x: from.x + along * (to.x - from.x), y: from.y + along * (to.y - from.y) };
  const turned = `translate(${from.x} ${from.y}) rotate(${(angle * 180) / Math.PI})`;
  const isFlawed = flaws.some(([state, child]) => joins(sketch, edge, state, child));
  return svg(
    "g",
    {
      class: isFlawed ? "edge flaw" : "edge",
      "data-edge": `${edge.from} ${edge.to}`,
      onpointerdown: (press) => pressEdge(press, edge),
    },
    svg("path", { class: "reach", d: `M0 0h${length}`, transform: turned }),
    svg("path", {
      d: `M0 0h${length - rim}${sketch.directed ? "m-2.2 -1.1l2.2 1.1l-2.2 1.1" : ""}`,
      transform: turned,
    }),
    svg("text", { transform: placed(sketch, middle) }, shortNumber(edge.cost)),
  );
}

function drawNode(sketch, node, flaws) {
  const { name } = node;
  const width = 2 * halfWidth(node);
  const body = svg(
    "g",
    { class: "node", "data-name": name, onpointerdown: (press) => pressNode(press, node) },
    svg("rect", { x: -width / 2, y: -HALF_HEIGHT, width, height: 2 * HALF_HEIGHT, rx: HALF_HEIGHT }),
    svg("text", {}, name),
  );
  body.classList.toggle("start", name === sketch.start);
  body.classList.toggle("goal", sketch.goals.includes(name));
  body.classList.toggle(
    "flaw",
    flaws.some(([state]) => state === name),
  );
  const estimate = svg(
    "text",
    { class: "h", y: HALF_HEIGHT + 2, "data-h": name, onpointerdown: (press) => pressNumber(press, node, "h") },
    `h=${shortNumber(node.h)}`,
  );
  return svg("g", { transform: placed(sketch, onPaper(node)) }, body, estimate);
}

function twoNodes() {
  const nodes = [
    { name: "S", x: 10, y: 50, h: 0 },
    { name: "G", x: 90, y: 50, h: 0 },
  ];
  return { nodes, edges: [{ from: "S", to: "G", cost: 10 }], start: "S", goals: ["G"] };
}

export default {
  first: { problem: "graph", example: "romania", strategies: ["astar", "greedy"] },

  tools: (sketch) => [
    toolButtons(TOOLS),
    checkbox(t("Arrows", "有向"), sketch.directed, (on) => editSketch((sketch) => (sketch.directed = on))),
    button(t("New", "新建"), () => editSketch((sketch) => Object.assign(sketch, twoNodes()))),
  ],

  draw: (sketch, flaws) =>
    svg(
      "svg",
      { class: "graph", viewBox: `-10 -5 ${SIDE + 20} ${SIDE + 14}`, onpointerdown: pressPaper },
      sketch.edges.map((edge) => drawEdge(sketch, edge, flaws)),
      sketch.nodes.map((node) => drawNode(sketch, node, flaws)),
    ),
};
