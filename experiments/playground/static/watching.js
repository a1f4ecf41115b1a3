// Runs the setup after each change, and shows the player and the figures. Slower findings follow when the hand rests.
import { shortName } from "./chooser.js";
import { fill, html, part, t } from "./dom.js";
import { tell } from "./messages.js";
import { ask, oneAtATime } from "./server.js";
import { mode, setup } from "./store.js";

const MAX_WITH_TABLES = 3; // runs

export const shown = { player: null, run: null }; // `run` is the server's answer, or null after a fault

let rounds = 0; // of changes, so that a late answer can be told from a current one
let listener = () => {};

function drawFigures(rows) {
  function drawRow({ label, status, figures }) {
    const cells = figures.map(([words, value]) => html("span", {}, `${words} `, html("b", {}, value)));
    return html("p", {}, html("strong", {}, shortName(label)), cells, status && html("em", {}, status));
  }
  fill("figures", rows.map(drawRow));
}

async function run(isOutdated) {
  const asked = mode();
  if (asked === "game") return;
  const answer = await ask("run", setup());
  if (mode() !== asked || (answer.error && isOutdated())) return;
  shown.run = answer.error ? null : answer;
  tell("run", answer.error);
  tell("skipped", answer.skipped?.join("\n"), "note");
  part("stage").classList.toggle("stale", !shown.run);
  if (shown.run) {
    const isMidway = shown.player && shown.player.step < shown.player.last;
    const compact = answer.rows.length > MAX_WITH_TABLES;
    const step = isMidway ? shown.player.step : Infinity;
    part("test").hidden = !answer.quiz;
    drawFigures(answer.rows.map((row) => (row.unfinished ? { ...row, status: t("and counting…", "仍在计算…") } : row)));
    shown.player = await Player.mount(part("player"), answer.player, { step, compact, whole: asked === "graph" });
  }
  if (isOutdated()) return;
  document.body.dataset.busy = false;
  if (shown.run) listener();
  finish();
}

const finish = oneAtATime(async () => {
  const round = rounds;
  const rows = shown.run?.rows ?? [];
  const unfinished = [...rows.keys()].filter((place) => rows[place].unfinished);
  if (!unfinished.length || document.body.dataset.busy === "true") return;
  const answer = await ask("finish", { ...setup(), unfinished });
  if (round !== rounds) return;
  tell("run", answer.error);
  drawFigures(rows.map((row, place) => answer.rows?.[unfinished.indexOf(place)] ?? row));
});

const runSoon = oneAtATime(run);

// `listen` is called when the page has caught up with the edits.
export const onRun = (listen) => (listener = listen);

export function clearPlayer() {
  shown.player?.remove();
  part("player").replaceWith(part("player").cloneNode()); // so that the old player's choices do not carry over
  Object.assign(shown, { player: null, run: null });
  fill("figures");
}

export function rerun() {
  rounds += 1;
  document.body.dataset.busy = true;
  runSoon();
}
