// Asking the server. It does every search, and an answer that went wrong has an `error`.
import { lang, t } from "./dom.js";

const GONE = t(
  "The server does not answer. Your work is kept: run searchlab --play again.",
  "服务器没有响应。你的内容已保留，请重新运行 searchlab --play。",
);

export async function ask(job, setup = {}) {
  const body = JSON.stringify({ ...setup, lang });
  try {
    const response = await fetch(`/jobs/${job}`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body,
    });
    return await response.json();
  } catch {
    return { error: GONE };
  }
}

// A function that starts `work`, but never twice at once. Calls that come meanwhile become one more run.
// `work` is given a function that says whether such a call has come.
export function oneAtATime(work) {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    try {
      while (wanted) {
        wanted = false;
        await work(() => wanted);
      }
    } finally {
      running = false;
    }
  };
}

// Calls `saved` whenever one of the user's Python files changes.
export async function watchFiles(saved) {
  let known;
  while (true) {
    const answer = await fetch("/versions").then(
      (response) => response.json(),
      () => null,
    );
    if (answer?.versions === "()") return; // no file was named
    if (answer && known && answer.versions !== known) await saved();
    known = answer?.versions ?? known;
    await new Promise((resolve) => setTimeout(resolve, 500));
  }
}
