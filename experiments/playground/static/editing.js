// What the editors share: tools, drags, and typing a value in place.
import { button, html, part, t } from "./dom.js";
import { tell } from "./messages.js";
import { edit, mode } from "./store.js";

const SLACK = 4; // pixels that a click may slip before it is a drag
const inHand = {}; // the tool of each mode

export const editSketch = (change) => edit((setup) => change(setup.sketch));

// `tools` has the words and the hint of each.
export const toolOf = (tools) => inHand[mode()] ?? Object.keys(tools)[0];

export function toolButtons(tools) {
  const buttons = Object.entries(tools).map(([name, [words]]) =>
    button(words, () => take(name), { "data-tool": name }),
  );
  function take(chosen) {
    inHand[mode()] = chosen;
    for (const one of buttons) one.setAttribute("aria-pressed", one.dataset.tool === chosen);
    part("hint").textContent = tools[chosen][1];
  }
  take(toolOf(tools));
  return html("span", { class: "tools" }, buttons);
}

// Where the pointer is, in the units of the editor's drawing.
export function pointOf(event) {
  const toDrawing = part("canvas").querySelector("svg").getScreenCTM().inverse();
  return new DOMPoint(event.clientX, event.clientY).matrixTransform(toDrawing);
}

// Follows the pointer from a press. It calls `click` if the pointer stays, and otherwise `move` and then `drop`.
export function follow(press, { click, move, drop }) {
  const following = new AbortController();
  const { signal } = following;
  let dragged = false;
  function moved(event) {
    dragged ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > SLACK;
    if (dragged) move?.(event);
  }
  function released(event) {
    following.abort();
    (dragged ? drop : click)?.(event);
  }
  addEventListener("pointermove", moved, { signal });
  addEventListener("pointerup", released, { signal });
  addEventListener("pointercancel", () => following.abort(), { signal });
}

// Like `editSketch`, for the many changes of one drag, which are undone together.
export function stroke() {
  let begun = false;
  return (change) => {
    if (edit((setup) => change(setup.sketch), begun)) begun = true;
  };
}

// A field at the pointer. Enter or a click elsewhere accepts it, and Escape does not.
export function typeOver(event, value, accept) {
  const input = html("input", { id: "typing", value });
  Object.assign(input.style, { left: `${event.clientX}px`, top: `${event.clientY}px` });
  input.onkeydown = ({ key, isComposing }) => {
    if (key === "Escape") input.value = value;
    if (!isComposing && (key === "Escape" || key === "Enter")) input.blur();
  };
  input.onblur = () => {
    input.remove();
    if (input.value !== String(value)) accept(input.value.trim());
  };
  document.body.append(input);
  input.focus();
  input.select();
}

export function typeNumber(event, value, accept) {
  typeOver(event, value, (text) => {
    const number = Number(text.normalize("NFKC").replace("−", "-"));
    if (text && Number.isFinite(number)) accept(number);
    else refuse(t(`"${text}" is not a number.`, `“${text}”不是数。`));
  });
}

export const refuse = (why) => tell("edit", why);

export const shortNumber = (number) => String(Number(number.toFixed(2)));
