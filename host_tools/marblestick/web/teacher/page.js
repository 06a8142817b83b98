// The small tools that every view of the teacher's page uses.

import { isEnter, language, tr } from "./language.js";
import { Problem } from "./python.js";

const DOWNLOAD_KEPT_MS = 60000;
const NOTICE_MS = 6000;

export const element = (id) => document.getElementById(id);

/** Return a new element. Strings among the children become text, so what a student typed is never markup. */
export function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

export const button = (text, onclick) => make("button", { type: "button", onclick }, text);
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

export const onClicks = (clicks) => {
  for (const [id, click] of Object.entries(clicks)) element(id).addEventListener("click", click);
};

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

export function onSubmit(id, submit) {
  element(id).addEventListener(
    "keydown",
    (event) => event.key === "Enter" && !isEnter(event) && event.preventDefault(),
  );
  element(id).addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
}

/** Hand the chosen files to `take`. Then empty the input, so that the same file can be chosen again. */
export function onFiles(id, take) {
  element(id).addEventListener("change", async ({ target }) => {
    await take([...target.files]);
    target.value = "";
  });
}

/** Return whether the teacher chose the button named `yes`. */
export function confirmed(question, reason, yes) {
  element("sure-question").textContent = question;
  element("sure-reason").textContent = reason;
  element("sure-yes").textContent = yes;
  const dialog = Object.assign(element("sure"), { returnValue: "" });
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue === "yes");
  });
}

let noticeTimer;

export function notify(text) {
  element("notice").textContent = text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => element("notice").replaceChildren(), NOTICE_MS);
}

/** Download a file named after the class, and say where to look: a page cannot tell whether it arrived. */
export function download(schoolClass, ending, type, contents) {
  const file = `${schoolClass.title} ${schoolClass.code}`.match(/[\p{L}\p{M}\p{N}]+/gu).join("-") + ending;
  const href = URL.createObjectURL(new Blob([contents], { type }));
  make("a", { href, download: file }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_KEPT_MS);
  notify(tr("Look for {file} in your downloads.", { file }));
}

/** Make this HTML document, or else a hint, what the browser prints. Not every browser can print a frame. */
export function putOnPaper(html) {
  if (!html) return element("paper").replaceChildren(tr("To print, use the buttons under Prepare or Discuss."));
  const { head, body } = new DOMParser().parseFromString(html, "text/html");
  const style = Object.assign(head.querySelector("style"), { media: "print" });
  element("paper").replaceChildren(style, ...body.childNodes);
}
