// Whether each heuristic is admissible and consistent.
import { shortName } from "./chooser.js";
import { fill, html, t } from "./dom.js";
import { ask, oneAtATime } from "./server.js";
import { setup } from "./store.js";

const WORDS = {
  admissible: { yes: t("admissible", "可采纳"), no: t("not admissible", "不可采纳") },
  consistent: { yes: t("consistent", "一致"), no: t("not consistent", "不一致") },
};

function badge(property, { outcome }) {
  const { yes, no } = WORDS[property];
  const words = {
    proved: `✓ ${yes}`,
    held: t(`${yes} where checked`, `已检查的状态均${yes}`),
    refuted: `✗ ${no}`,
    undecided: `${yes}?`,
  };
  return html("span", { class: `badge ${outcome}` }, words[outcome]);
}

function drawAudit(audit) {
  const properties = Object.keys(WORDS);
  const reason = (property) =>
    audit[property].why && html("p", { class: "why" }, html("b", {}, `${WORDS[property].no}: `), audit[property].why);
  const badges = properties.map((property) => badge(property, audit[property]));
  return [html("p", {}, html("strong", {}, shortName(audit.heuristic)), badges), properties.map(reason)];
}

// Returns the function that starts an audit. `mark` is given the flaws: each is a state, or a state and its child.
export function auditor(mark) {
  return oneAtATime(async () => {
    const asked = JSON.stringify(setup());
    const { audits = [], error } = await ask("audit", setup());
    if (JSON.stringify(setup()) !== asked) return;
    fill("audits", audits.map(drawAudit), error && html("p", { class: "why" }, error));
    document.body.dataset.auditing = false;
    mark(
      audits.flatMap((audit) => [audit.admissible.states, audit.consistent.states]).filter((states) => states.length),
    );
  });
}
