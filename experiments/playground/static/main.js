// Joins the parts: each change of the setup redraws the editor and the chooser, and runs it again.
import { auditor } from "./audits.js";
import { drawChooser, shortName } from "./chooser.js";
import { button, download, field, fill, html, labelled, menu, part, t } from "./dom.js";
import { pointOf } from "./editing.js";
import { firstGame, gameTools, playOn, usualKeys } from "./game.js";
import graph from "./graph.js";
import grid from "./grid.js";
import { exampleMenu, open, openFiles, problemKeys, problemText } from "./instances.js";
import { forget, tell } from "./messages.js";
import puzzle from "./puzzle.js";
import { guess, isQuizzing, startQuiz, stopQuiz } from "./quiz.js";
import { ask, oneAtATime, watchFiles } from "./server.js";
import { BARE, canUndo, edit, enter, mode, onChange, setup, undo } from "./store.js";
import tree from "./tree.js";
import { clearPlayer, onRun, rerun, shown } from "./watching.js";

const EDITORS = { grid, graph, puzzle, game_tree: tree };
const FIRST = { more: { problem: "hanoi" }, game: firstGame };

let catalog;
let choices = null; // for the problem that `choicesFor` describes
let choicesFor = "";
let flaws = [];

function problemTools() {
  const { problem, uploads, example, keys } = setup();
  const names = Object.keys(catalog.problems).map((name) => [name, shortName(name)]);
  const usable = (catalog.problems[problem]?.settings ?? []).filter((name) => name !== "file");
  const reopen = (text) => open({ uploads, example, keys: problemKeys(text) });
  async function choose(name) {
    await open({ problem: name });
    drawDesk(); // if it was refused, the menu goes back to the problem that is shown
  }
  part("hint").textContent = usable.length ? t("Settings: ", "可用的设置：") + [...usable, "seed"].join(", ") : "";
  return [
    mode() === "more" && labelled(t("Problem", "问题"), menu("problem", names, problem, choose)),
    labelled(t("Settings", "设置"), field("settings", problemText(keys), reopen, { placeholder: "size=4" })),
  ];
}

function drawCanvas() {
  const { sketch, uploads, example } = setup();
  if (sketch) return fill("canvas", EDITORS[mode()].draw(sketch, flaws));
  const file = example ?? Object.keys(uploads)[0];
  const whole = t(
    "This one is searched as it is: the editor cannot hold it.",
    "编辑器无法容纳这个实例，它将按原样搜索。",
  );
  const own = t(
    "To add your own problems and heuristics: searchlab --play mine.py",
    "加入自己的问题和启发函数：searchlab --play mine.py",
  );
  const editor = EDITORS[mode()];
  const drawAgain = () => edit((setup) => Object.assign(setup, structuredClone({ ...BARE, ...editor.first })));
  const notes = editor
    ? [html("p", {}, whole), button(t("Back to drawing", "回到绘制"), drawAgain)]
    : html("p", {}, own);
  fill("canvas", html("div", { class: "plain" }, file && html("h2", {}, file), notes));
}

function drawDesk() {
  const { problem, sketch } = setup();
  if (mode() === "game") return fill("tools", gameTools(catalog.games));
  const tools = sketch ? EDITORS[mode()].tools(sketch) : problemTools();
  fill("tools", tools, exampleMenu(catalog.problems[problem]?.examples ?? []));
  drawCanvas();
}

function showChooser() {
  if (!choices) return fill("chooser");
  const isGame = mode() === "game";
  drawChooser({ ...choices, usualKeys: isGame ? usualKeys() : {} }, catalog.conventions, !isGame);
}

// What the choices depend on. A drawn instance has the same ones after any edit but one of its shape.
function kindOfProblem() {
  const { problem, sketch, uploads, example, keys } = setup();
  return JSON.stringify([
    problem,
    sketch && [sketch.diagonal, sketch.width],
    Object.keys(uploads),
    example,
    problemText(keys),
  ]);
}

const loadChoices = oneAtATime(async (isOutdated) => {
  const kind = kindOfProblem();
  if (kind === choicesFor) return;
  const answer = await ask("choices", setup());
  if (isOutdated() || answer.error) return;
  choices = answer;
  choicesFor = kind;
  showChooser();
});

const audit = auditor((found) => {
  const isSame = JSON.stringify(found) === JSON.stringify(flaws);
  flaws = found;
  if (!isSame && setup().sketch) drawCanvas();
});

function refresh() {
  stopQuiz();
  forget("edit");
  if (document.body.dataset.mode !== mode()) {
    document.body.dataset.mode = mode();
    for (const id of ["audits", "canvas", "hint"]) fill(id);
    clearPlayer();
    for (const tab of document.querySelectorAll("nav button"))
      tab.setAttribute("aria-pressed", tab.dataset.mode === mode());
    forget("run", "skipped");
    choices = null;
    choicesFor = "";
    flaws = [];
  }
  const { sketch, uploads } = setup();
  document.body.classList.toggle("drawn", Boolean(sketch));
  document.body.dataset.auditing = true;
  part("undo").disabled = !canUndo();
  part("save").disabled = !sketch && !Object.keys(uploads).length;
  drawDesk();
  showChooser();
  loadChoices();
  if (mode() === "game") playOn();
  else rerun();
}

const goTo = (name) => enter(name, EDITORS[name]?.first ?? FIRST[name]);

// Some editors begin with an example, of which the server makes a sketch.
async function sketchExamples() {
  for (const { first } of Object.values(EDITORS).filter(({ first }) => first.example)) {
    const { sketch } = await ask("open", { problem: first.problem, example: first.example });
    if (sketch) Object.assign(first, { sketch, example: null });
  }
}

async function loadCatalog() {
  const answer = await ask("catalog");
  tell("files", answer.error ?? answer.faults.join("\n"));
  catalog = answer.error ? (catalog ?? { problems: {}, games: [], conventions: {} }) : answer;
}

async function save() {
  const { problem, sketch, uploads } = setup();
  const answer = await ask("save", { problem, sketch, uploads });
  tell("edit", answer.error);
  for (const [name, data] of Object.entries(answer.files ?? {})) {
    download(
      name,
      Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0)),
    );
  }
}

async function copyCommand() {
  const { command, error } = await ask("save", setup());
  if (error) return tell("edit", error);
  const isCopied = await navigator.clipboard.writeText(command).then(
    () => true,
    () => false,
  );
  const copied = isCopied ? t("Copied. ", "已复制。") : "";
  const where = part("save").disabled
    ? ""
    : t("Save the file, and run this in its folder:", "请保存文件，并在它所在的文件夹中运行：");
  tell("edit", `${copied}${where}\n${command}`, "note");
}

async function exportPlayer() {
  const { page, error } = await ask("export", setup());
  if (error) tell("edit", error);
  else download("player.html", page);
}

// During a quiz, a press on the editor's drawing is a guess. One on a cost or an h still edits it, which ends the quiz.
function guessOnCanvas(press) {
  if (!isQuizzing() || press.target.closest("[data-h], [data-edge] text")) return;
  press.stopPropagation();
  const name = press.target.closest("[data-name]")?.dataset.name;
  if (name) guess(name);
  else if (press.target.closest("svg.grid")) guess(`${Math.floor(pointOf(press).x)},${Math.floor(pointOf(press).y)}`);
}

for (const tab of document.querySelectorAll("nav button")) tab.onclick = () => goTo(tab.dataset.mode);
part("undo").onclick = undo;
part("open").onclick = () => openFiles(catalog.problems, (problem) => goTo(EDITORS[problem] ? problem : "more"));
part("save").onclick = save;
part("copy").onclick = copyCommand;
part("export").onclick = exportPlayer;
part("test").onclick = () => shown.run?.quiz && startQuiz();
part("canvas").addEventListener("pointerdown", guessOnCanvas, { capture: true });
part("stage").addEventListener("player:pick", ({ detail }) => {
  const name = detail.name ?? detail.cell?.join(",");
  if (isQuizzing() && name) guess(name);
});
addEventListener("keydown", (event) => {
  if ((event.ctrlKey || event.metaKey) && event.key === "z" && !event.target.matches("input")) undo();
});
addEventListener("pointerdown", ({ target }) => {
  if (!target.closest("details")) part("chooser").querySelector("details")?.removeAttribute("open");
});

await loadCatalog();
await sketchExamples();
onChange(refresh);
onRun(audit);
goTo(mode());
document.body.inert = false;
watchFiles(async () => {
  await loadCatalog();
  choicesFor = "";
  refresh();
});
