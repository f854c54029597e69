// The reader's answers, as the browser keeps them. docs/questions.md gives the format, which lasts.

import { shared } from "./dom.js";

/** @import { Answer } from "./types.d.ts" */

const RECORD = "lecturelib.answer.";

/** Where storage is forbidden or full, answers last as long as the page. */
const unstored = shared("answers", () => /** @type {Map<string, Answer>} */ (new Map()));

/** @type {<T>(use: (storage: Storage) => T) => T | undefined} */
const withStorage = (use) => {
  try {
    return use(localStorage);
  } catch {}
};

/** @type {(name: string) => Answer | undefined} */
export const recall = (name) => {
  const stored = withStorage((storage) => JSON.parse(storage.getItem(RECORD + name) ?? ""));
  return ["right", "wrong", "skipped"].includes(stored?.outcome) ? stored : unstored.get(name);
};

/** @type {(name: string, answer: Answer) => void} */
export const remember = (name, answer) => {
  withStorage((storage) => storage.setItem(RECORD + name, JSON.stringify(answer)));
  if (!recall(name)) unstored.set(name, answer);
};

/** @param {string} name */
export const forget = (name) => {
  withStorage((storage) => storage.removeItem(RECORD + name));
  unstored.delete(name);
};

/** Every answer, by its question's name. @type {() => [string, Answer][]} */
export const recallAll = () => {
  const keys = (withStorage(Object.keys) ?? []).filter((key) => key.startsWith(RECORD));
  const names = new Set([...keys.map((key) => key.slice(RECORD.length)), ...unstored.keys()]);
  return [...names].sort().flatMap((name) => {
    const answer = recall(name);
    return answer ? [/** @type {[string, Answer]} */ ([name, answer])] : [];
  });
};
