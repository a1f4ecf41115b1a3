// What the page has to say. Each topic has one message, until it is replaced or clicked away.
import { fill, html } from "./dom.js";

const shown = new Map();

// An empty text takes the topic's message away. The tone is "fault" or "note".
export function tell(topic, text, tone = "fault") {
  if (text) shown.set(topic, html("div", { class: tone }, html("p", {}, text), closer(topic)));
  else shown.delete(topic);
  fill("messages", [...shown.values()]);
}

const closer = (topic) => html("button", { "aria-label": "×", onclick: () => tell(topic, "") }, "×");

export function forget(...topics) {
  for (const topic of topics) tell(topic, "");
}
