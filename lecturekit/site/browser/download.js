// "Download as notebook": the lesson, with the reader's answers in its cells.

import { download, make, mark, write } from "../../../lecturelib/live/view/dom.js";
import { solutions } from "../../../lecturelib/live/view/records.js";
import { fetched } from "./bytes.js";

const KERNEL = { name: "python3", display_name: "Python 3", language: "python" };

/** @type {(root: URL, name: string) => Promise<string>} */
async function withAnswers(root, name) {
  const file = await fetched(new URL(`lite/files/${encodeURIComponent(name)}`, root));
  const notebook = JSON.parse(new TextDecoder().decode(file));
  for (const cell of notebook.cells) {
    const { exercise } = cell.metadata;
    const text = exercise && solutions.get(exercise.name)?.text;
    if (text === undefined || text === cell.source) continue;
    Object.assign(cell, { source: text, outputs: [], execution_count: null });
  }
  notebook.metadata.kernelspec = KERNEL; // JupyterLite's is known to no other Jupyter
  return `${JSON.stringify(notebook, null, 1)}\n`;
}

/** @param {URL} root */
export function offerDownload(root) {
  const link = document.querySelector('.book-bar a[href^="lite/notebooks/"]');
  const name = link instanceof HTMLAnchorElement && new URL(link.href).searchParams.get("path");
  if (!name) return;
  const about = "It has your answers in it, and opens in JupyterLab.";
  const [button, words] = [make("button", "", "Download as notebook"), make("p", "", about)];
  mark(button, { type: "button", class: "book-button" });
  mark(words, { role: "status" });
  button.onclick = async () => {
    try {
      download(new TextEncoder().encode(await withAnswers(root, name)), name);
      write(words, about);
    } catch {
      write(words, "The notebook could not be fetched. Check your connection, and try again.");
    }
  };
  const place = make("div", "", button, words);
  place.className = "book-download";
  const main = document.querySelector("main");
  main?.insertBefore(place, main.querySelector(":scope > .book-turn"));
}
