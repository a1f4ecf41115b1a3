// Taking a new instance: a file, an example, a typed one or a random one. The server reads it, and a fault loses nothing.
import { html, menu, part, t } from "./dom.js";
import { tell } from "./messages.js";
import { ask } from "./server.js";
import { edit, mode, setup } from "./store.js";

const MAX_BYTES = 2_000_000;

export const anySeed = () => String(Math.floor(Math.random() * 1e6));

const isOfProblem = ([key]) => key.startsWith("problem.") || key === "seed";

// "wall=1 start=0,0" as keys.
export function problemKeys(text) {
  const pairs = text
    .split(/\s+(?=[\w.]+=)/)
    .filter(Boolean)
    .map((pair) => pair.split(/=(.*)/));
  const keyOf = (name) => (name === "seed" || name.startsWith("problem.") ? name : `problem.${name}`);
  return Object.fromEntries(pairs.map(([name, value]) => [keyOf(name), value ?? ""]));
}

export function problemText(keys) {
  const pairs = Object.entries(keys).filter(isOfProblem);
  return pairs.map(([key, value]) => `${key.replace("problem.", "")}=${value}`).join(" ");
}

// `source` has the problem, and any of `uploads`, `example` and `keys`.
function adopt(source, { sketch, reading }) {
  const isEdited = sketch && mode() === source.problem;
  edit((setup) => {
    if (setup.problem !== source.problem) Object.assign(setup, { strategies: [], heuristics: [], keys: {} });
    const others = Object.entries(setup.keys).filter((entry) => !isOfProblem(entry));
    Object.assign(setup, { sketch: null, uploads: {}, example: null }, isEdited ? { sketch } : source);
    setup.keys = { ...Object.fromEntries(others), ...(isEdited ? {} : source.keys) };
    if (mode() === "graph") setup.heuristics = setup.heuristics.filter((name) => isEdited || name.includes(":"));
  });
  if (source.uploads) tell("edit", reading, "note");
}

export async function open(source) {
  const asked = setup();
  source = { problem: asked.problem, ...source };
  const answer = await ask("open", source);
  if (answer.error) tell("edit", answer.error);
  else if (setup() === asked) adopt(source, answer);
}

export function exampleMenu(examples) {
  const options = [["", t("Examples", "示例")], ...examples.map((name) => [name, name])];
  return examples.length > 0 && menu("example", options, "", (example) => open({ example }));
}

async function encoded(file) {
  const reader = new FileReader();
  await new Promise((resolve) => {
    reader.onloadend = resolve;
    reader.readAsDataURL(file);
  });
  const name = file.name.slice(-100).replace(/^[.-]|[^\p{L}\p{N}_.-]/gu, "_"); // it goes into a command
  return [name, reader.result?.split(",")[1] ?? ""];
}

// The dialog for files. `goTo` enters the mode that shows a problem.
export function openFiles(problems, goTo) {
  const dialog = part("opening");
  const form = dialog.querySelector("form");
  const fault = dialog.querySelector(".fault");
  const readable = Object.keys(problems).filter((name) => problems[name].settings.includes("file"));
  form.problem.replaceChildren(...readable.map((name) => html("option", { selected: name === setup().problem }, name)));
  fault.textContent = "";
  form.onsubmit = async (event) => {
    if (event.submitter.formMethod === "dialog") return;
    event.preventDefault();
    const files = [...form.files.files];
    if (files.reduce((sum, file) => sum + file.size, 0) > MAX_BYTES) {
      fault.textContent = t(
        "The page opens up to 2 MB. Use the command line.",
        "本页面最多打开 2 MB 的文件，请使用命令行。",
      );
      return;
    }
    const isCompanion = (file) => /\.(map|co|p2p|tour)(\.gz)?$/.test(file.name);
    files.sort((one, other) => isCompanion(one) - isCompanion(other));
    const uploads = Object.fromEntries(await Promise.all(files.map(encoded)));
    const source = { problem: form.problem.value, uploads, keys: problemKeys(form.settings.value.trim()) };
    const answer = await ask("open", source);
    fault.textContent = answer.error ?? "";
    if (answer.error) return;
    dialog.close();
    form.reset();
    goTo(source.problem);
    adopt(source, answer);
  };
  dialog.showModal();
}
