// Tables sort and filter, and figures enlarge.

const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });

// A row is a list of cells, and a cell is [text], or [text, number as text].
const cellsOf = (row) => [...row.cells].map((cell) => [cell.textContent, cell.dataset.value]);
const numberOf = ([, value]) => Number(value.replace("inf", "Infinity"));

function rowElement(cells) {
  const row = document.createElement("tr");
  for (const [text, value] of cells) {
    const cell = row.insertCell();
    cell.textContent = text;
    cell.className = value ? "n" : text.length > 20 ? "long" : "";
  }
  return row;
}

// The rows that are past the page's limit come packed.
async function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

// A number matches as it is shown, without its commas, or by its own first digits: 1,234 and 1234 and 1233.8.
function matches([text, value], word) {
  const digits = /^-?[\d,.]+$/.test(word) && word.replaceAll(",", "");
  if (digits && (text.replaceAll(",", "").includes(digits) || value?.startsWith(digits))) return true;
  return text.toLowerCase().includes(word);
}

function compare(a, b, sign) {
  if (!a[0] || !b[0]) return !a[0] - !b[0]; // empty cells go last
  return sign * (a[1] ? numberOf(a) - numberOf(b) : collator.compare(a[0], b[0]));
}

async function enliven(block) {
  const body = block.querySelector("tbody");
  const headers = [...block.querySelectorAll("th")];
  const filter = block.querySelector("input");
  const count = block.querySelector(".count");
  const unfiltered = count.textContent;
  const limit = body.rows.length;
  const rows = [...body.rows].map(cellsOf).concat(block.dataset.rest ? await unpack(block.dataset.rest) : []);

  function show() {
    const typed = filter?.value.trim() ?? "";
    const words = typed.toLowerCase().split(/\s+/);
    const kept = rows.filter((cells) => words.every((word) => cells.some((cell) => matches(cell, word))));
    body.replaceChildren(...kept.slice(0, limit).map(rowElement));
    const figures = { typed, kept: kept.length.toLocaleString("en") };
    const template = count.dataset.filtered + (kept.length > limit ? count.dataset.cut : "");
    count.textContent = typed ? template.replace(/\{(\w+)\}/g, (_, name) => figures[name]) : unfiltered;
  }

  headers.forEach((header, column) =>
    header.addEventListener("click", () => {
      const sign = header.ariaSort === "ascending" ? -1 : 1;
      for (const other of headers) other.ariaSort = null;
      header.ariaSort = sign > 0 ? "ascending" : "descending";
      rows.sort((a, b) => compare(a[column], b[column], sign));
      show();
    }),
  );
  filter?.addEventListener("input", show);
  if (filter?.value) show();
}

document.querySelectorAll("div.table").forEach(enliven);

const enlarged = document.querySelector("dialog");
enlarged.addEventListener("click", () => enlarged.close());
for (const picture of document.querySelectorAll("figure img, figure svg, .maze svg")) {
  picture.tabIndex = 0;
  picture.classList.add("zoom");
  picture.addEventListener("click", () => {
    enlarged.replaceChildren(picture.cloneNode(true));
    enlarged.classList.toggle("maze", Boolean(picture.closest(".maze")));
    enlarged.showModal();
  });
}

document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches(".table th, .zoom")) return;
  event.target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
});
