// The editor of game trees. A node has `children` or a `value`, and perhaps a `name`.
import { caption, checkbox, menu, svg, t } from "./dom.js";
import { editSketch, follow, shortNumber, toolButtons, toolOf, typeNumber } from "./editing.js";
import { anySeed, open } from "./instances.js";

const SHAPES = [
  [2, 2],
  [3, 2],
  [2, 3],
  [2, 4],
  [3, 3],
]; // branching and depth
const TOOLS = {
  value: [t("Value", "改值"), t("Click a leaf to change its value.", "点击叶节点可修改它的值。")],
  add: [t("Add", "添加"), t("Click a node to give it another child.", "点击节点可为它添加子节点。")],
  remove: [
    t("Delete", "删除"),
    t("Click a node to delete it, and all below it.", "点击节点可删除它及其下的所有节点。"),
  ],
};

function addChild(node) {
  node.children = [...(node.children ?? []), { value: node.value ?? 0 }];
  delete node.value;
}

function remove(node, parent) {
  parent.children.splice(parent.children.indexOf(node), 1);
  if (parent.children.length) return;
  parent.value = node.value ?? 0;
  delete parent.children;
}

function clicked(event, node, parent) {
  const tool = toolOf(TOOLS);
  if (tool === "add") editSketch(() => addChild(node));
  else if (tool === "remove" && parent) editSketch(() => remove(node, parent));
  else if (!node.children) typeNumber(event, node.value, (value) => editSketch(() => (node.value = value)));
}

// Leaves stand in a row, one unit apart, and a parent stands midway over its children.
function laidOut(root) {
  const spots = [];
  let leaves = 0;
  function visit(node, parent, depth) {
    const spot = { node, parent, depth };
    const below = (node.children ?? []).map((child) => visit(child, spot, depth + 1));
    spot.x = below.length ? (below[0].x + below.at(-1).x) / 2 : leaves++;
    spots.push(spot);
    return spot;
  }
  visit(root, null, 0);
  return { spots, leaves };
}

function drawNode({ node, parent, x }, y, isMax) {
  const tip = isMax ? -0.42 : 0.42;
  const leaf = () => [
    svg("rect", { x: x - 0.44, y: y - 0.4, width: 0.88, height: 0.8, rx: 0.12 }),
    caption(x, y, shortNumber(node.value)),
  ];
  return svg(
    "g",
    {
      class: node.children ? (isMax ? "max" : "min") : "leaf",
      onpointerdown: (press) => follow(press, { click: (event) => clicked(event, node, parent?.node) }),
    },
    node.children ? svg("path", { d: `M${x} ${y + tip}l0.48 ${-2 * tip}h-0.96z` }) : leaf(),
    node.name && caption(x, y + 0.7, node.name, { class: "name" }),
  );
}

export default {
  first: { problem: "game_tree", example: "textbook", strategies: ["alphabeta"] },

  tools(sketch) {
    const shapes = SHAPES.map(([width, depth], place) => [
      place,
      t(`${width} moves, ${depth} plies`, `${width} 叉，${depth} 层`),
    ]);
    function random(place) {
      const [branching, depth] = SHAPES[place].map(String);
      open({ keys: { "problem.branching": branching, "problem.depth": depth, seed: anySeed() } });
    }
    const minFirst = (on) => editSketch((sketch) => (sketch.root = on ? "min" : "max"));
    return [
      toolButtons(TOOLS),
      checkbox(t("MIN first", "MIN 先走"), sketch.root === "min", minFirst),
      menu("random", [["", t("Random", "随机")], ...shapes], "", random),
    ];
  },

  draw(sketch) {
    const { spots, leaves } = laidOut(sketch.tree);
    const width = Math.max(leaves, 7) + 0.6;
    const depth = Math.max(1, ...spots.map((spot) => spot.depth));
    const gap = Math.max(1.5, (0.6 * width) / depth);
    const isMax = (spot) => (spot.depth % 2 === 0) === (sketch.root === "max");
    const branch = ({ x, depth, parent }) =>
      parent && svg("line", { x1: x, y1: depth * gap, x2: parent.x, y2: parent.depth * gap });
    return svg(
      "svg",
      { class: "game-tree", viewBox: `${(leaves - 1 - width) / 2} -0.8 ${width} ${depth * gap + 2}` },
      spots.map(branch),
      spots.map((spot) => drawNode(spot, spot.depth * gap, isMax(spot))),
    );
  },
};
