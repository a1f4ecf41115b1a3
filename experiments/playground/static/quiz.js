// "Which node is expanded next?", on the first run. The server judges each guess.
import { shortName } from "./chooser.js";
import { button, fill, html, part, t } from "./dom.js";
import { tell } from "./messages.js";
import { ask } from "./server.js";
import { setup } from "./store.js";
import { rerun, shown } from "./watching.js";

const MAX_CHOICES = 40;

let quiz = null; // the setup of the one run, the step that is shown, and the score

export const isQuizzing = () => quiz !== null;

function show(isOn) {
  document.body.classList.toggle("quizzing", isOn);
  part("player").classList.toggle("quiz", isOn);
}

export function stopQuiz() {
  quiz = null;
  fill("quiz");
  show(false);
}

function leave() {
  stopQuiz();
  rerun();
}

export async function startQuiz() {
  const { step, last } = shown.player;
  const started = { setup: { ...setup(), ...shown.run.quiz }, step: step < last ? step : 0, right: 0, wrong: 0 };
  quiz = started;
  const answer = await ask("run", quiz.setup);
  if (quiz !== started) return;
  if (answer.error) return fail(answer.error);
  show(true);
  quiz.label = shortName(answer.rows[0].label);
  shown.player = await Player.mount(part("player"), answer.player, { step: quiz.step });
  guess(null);
}

function fail(error) {
  stopQuiz();
  tell("run", error);
}

export async function guess(name) {
  const asked = quiz;
  if (asked.isWaiting || asked.isOver) return;
  asked.isWaiting = true;
  const answer = await ask("quiz", { ...quiz.setup, step: quiz.step, guess: name });
  asked.isWaiting = false;
  if (quiz !== asked) return;
  if (answer.error) return fail(answer.error);
  if (name !== null) quiz[answer.right ? "right" : "wrong"] += 1;
  quiz.isOver = Boolean(answer.over);
  quiz.step = answer.step ?? Infinity;
  shown.player.go(quiz.step);
  draw(answer);
}

function draw({ right, why, open, over }) {
  const question =
    over ?? t(`Which node does ${quiz.label} take next? Click it.`, `${quiz.label} 接下来取出哪个节点？请点击它。`);
  const score = t(`${quiz.right} right, ${quiz.wrong} wrong`, `对 ${quiz.right}，错 ${quiz.wrong}`);
  const verdict = right ? t("✓ Right. ", "✓ 正确。") : t("✗ No. ", "✗ 不对。");
  const choice = ([name, label]) =>
    button([html("b", {}, name), ` ${label}`], () => guess(name), { "data-choice": name });
  fill(
    "quiz",
    html(
      "div",
      { class: "row" },
      html("h2", {}, question),
      html("span", { id: "score" }, score),
      button(t("End the test", "结束测验"), leave),
    ),
    html("div", { class: "row choices" }, open?.slice(0, MAX_CHOICES).map(choice)),
    html("p", { class: right ? "right" : "wrong" }, why && [html("b", {}, verdict), why]),
  );
}
