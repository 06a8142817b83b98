// The small tools that every view of the teacher's page uses.

import { dashed, element, isAnsweredYes, make, saveFile } from "./dom.js";
import { language, tr } from "./language.js";
import { Problem } from "./python.js";

const NOTICE_MS = 6000;

export const fillList = (id, lines) => element(id).replaceChildren(...lines.map((line) => make("li", {}, line)));

/** Join the items with the language's own comma. */
export const listOf = (items) => items.join(new Intl.ListFormat(language()).formatToParts(["1", "2", "3"])[1].value);

/** Give a capital to one of the desk's lines, which are written to follow a colon. */
export const sentence = (line) => line.replace(/^./u, (letter) => letter.toUpperCase());

/** Return the job's result, or show its problem in the element with this id. */
export async function showingProblem(id, job) {
  try {
    const result = await job();
    element(id).textContent = "";
    return result;
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    element(id).textContent = sentence(error.message);
  }
}

/** Return a function that runs `job`, and runs it once more afterwards if it was called again meanwhile. */
export function inTurn(job) {
  let running = null;
  let isWanted = false;
  async function run() {
    try {
      while (isWanted) {
        isWanted = false;
        await job();
      }
    } finally {
      running = null;
    }
  }
  return () => {
    isWanted = true;
    running ??= run();
    return running;
  };
}

/** Return whether the teacher chose the button named `yes`. */
export function confirmed(question, reason, yes) {
  element("sure-question").textContent = question;
  element("sure-reason").textContent = reason;
  element("sure-yes").textContent = yes;
  return isAnsweredYes(element("sure"));
}

let noticeTimer;

export function notify(text) {
  element("notice").textContent = text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => element("notice").replaceChildren(), NOTICE_MS);
}

/** Download a file named after the class, and say where to look. */
export function download(schoolClass, ending, type, contents) {
  const file = dashed(`${schoolClass.title} ${schoolClass.code}`) + ending;
  saveFile(file, type, contents);
  notify(tr("Look for {file} in your downloads.", { file }));
}

/** Make this HTML document, or else a hint, what the browser prints. Not every browser can print a frame. */
export function putOnPaper(html) {
  if (!html) return element("paper").replaceChildren(tr("To print, use the buttons under Prepare or Discuss."));
  const { head, body } = new DOMParser().parseFromString(html, "text/html");
  const style = Object.assign(head.querySelector("style"), { media: "print" });
  element("paper").replaceChildren(style, ...body.childNodes);
}

export function print(html) {
  putOnPaper(html);
  window.print();
}
