// Making elements. Text always goes in as text, never as markup.

export const lang = document.documentElement.lang;
export const t = (english, chinese) => (lang === "zh" ? chinese : english);
export const part = (id) => document.getElementById(id);

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element[name] = value;
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  element.append(...present(children));
  return element;
}

// So that a list of children may hold `condition && child`.
const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

export const html = (tag, attributes, ...children) => filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

// Text in a drawing whose unit is a cell. Browsers set a font of under a pixel badly, so it is a large one, shrunk.
export const caption = (x, y, words, attributes = {}) =>
  svg("text", { transform: `translate(${x} ${y}) scale(0.01)`, ...attributes }, words);

export const fill = (id, ...children) => part(id).replaceChildren(...present(children));

export const button = (words, onclick, attributes = {}) => html("button", { onclick, ...attributes }, words);

export const labelled = (words, control) => html("label", {}, words, control);

// `options` are pairs of a value and its words. A chosen one that is no longer offered is still shown.
export function menu(name, options, chosen, choose) {
  if (chosen && !options.some(([value]) => value === chosen)) options = [[chosen, chosen], ...options];
  const items = options.map(([value, words]) => html("option", { value, selected: value === chosen }, words));
  return html("select", { name, "aria-label": name, onchange: (event) => choose(event.target.value) }, items);
}

export function field(name, value, change, attributes = {}) {
  return html("input", { name, value, onchange: (event) => change(event.target.value.trim()), ...attributes });
}

export function checkbox(words, checked, change) {
  const box = html("input", { type: "checkbox", checked, onchange: (event) => change(event.target.checked) });
  return html("label", {}, box, words);
}

export function download(name, contents) {
  const href = URL.createObjectURL(new Blob([contents]));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
