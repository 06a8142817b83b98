// The small tools with which every page finds, makes and listens to its elements.

import { isEnter } from "./language.js";

const DOWNLOAD_KEPT_MS = 60_000;

export const element = (id) => document.getElementById(id);

/** Return a new element. Strings among the children become text, so what a user typed is never markup. */
export function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

export const button = (text, onclick) => make("button", { type: "button", onclick }, text);

export const onClick = (id, listener) => element(id).addEventListener("click", listener);

/** Listen to a form. The Enter with which an input method chooses a character does not submit it. */
export function onSubmit(id, submit) {
  element(id).addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !isEnter(event)) event.preventDefault();
  });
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

export const whenClosed = (dialog) => new Promise((give) => dialog.addEventListener("close", give, { once: true }));

/** Open a dialog, and return whether the user closes it with the button whose value is "yes". */
export async function isAnsweredYes(dialog) {
  dialog.returnValue = "";
  dialog.showModal();
  await whenClosed(dialog);
  return dialog.returnValue === "yes";
}

/** Return the words of a text, joined by dashes, which any system allows in a file's name. */
export const dashed = (text) => text.match(/[\p{L}\p{M}\p{N}]+/gu).join("-");

/** Put a file among the user's downloads. A page cannot tell whether it arrived. */
export function saveFile(name, type, ...contents) {
  const href = URL.createObjectURL(new Blob(contents, { type }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_KEPT_MS);
}
