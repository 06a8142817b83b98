// Questions to desk.py, which runs in a worker so that the page never waits for it.

import { language } from "./language.js";

/** Something that the teacher can mend. Its message is in her language. */
export class Problem extends Error {}

const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
const waiting = new Map();
const answerTo = (id) => new Promise((resolve, reject) => waiting.set(id, { resolve, reject }));
let questions = 0;

export const started = answerTo("start");

worker.addEventListener("error", () => waiting.get("start")?.reject(new Error("The worker did not load.")));
worker.addEventListener("message", ({ data: { id, value, problem, fault } }) => {
  const { resolve, reject } = waiting.get(id);
  waiting.delete(id);
  if (fault) reject(new Error(fault));
  else if (problem) reject(new Problem(problem));
  else resolve(value);
});

/** Call a method of `Desk`. Answers come in the order of the questions. */
export async function ask(method, ...values) {
  await started;
  worker.postMessage({ id: ++questions, language: language(), method, values });
  return answerTo(questions);
}
