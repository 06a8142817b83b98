// What all parts of the page use: its texts, its dialogs, and who has the keys.

import { element } from "./dom.js";
import { onLanguage } from "./language.js";

export const handheld = matchMedia("(pointer: coarse)");

const dialogs = [...document.querySelectorAll("dialog")];
const written = new Map();
let hasTabbed = false;

export const someDialogIsOpen = () => dialogs.some((dialog) => dialog.open);

/** A control has the keys only if Tab led to it. One that was clicked leaves them to the game. */
const controlHasKeys = () => hasTabbed && document.activeElement !== document.body;

/** Return whether a key press is for the game, and not for a dialog, a control or the browser. */
export function isForGame(event) {
  return !(event.ctrlKey || event.metaKey || event.altKey || someDialogIsOpen() || controlHasKeys());
}

/** Return whether a pointer has come down on the game or the bare page, and not on a control. */
export const isOnGame = (event) => event.button === 0 && !event.target.closest("button, a, label, #crash");

addEventListener("keydown", (event) => {
  hasTabbed ||= event.key === "Tab";
  if (event.key !== "Escape" || someDialogIsOpen() || !controlHasKeys()) return;
  document.activeElement.blur();
  event.stopImmediatePropagation();
});
addEventListener("pointerdown", () => {
  hasTabbed = false;
});

/** Set an element's text. `text` is a function, which is called again whenever the language changes. */
export function write(id, text) {
  written.set(id, text);
  element(id).textContent = text();
}

export function writeAgain() {
  for (const [id, text] of written) write(id, text);
}

onLanguage(writeAgain);

/** Open a dialog. The language switch moves into it, if it has a place for that. */
export function open(id) {
  element(id).querySelector(".takes-language")?.append(element("language-switch"));
  element(id).showModal();
}

/** Cover the page with the reason why it has stopped. */
export function halt(title, reason) {
  element("halted-title").textContent = title;
  element("halted-reason").textContent = reason;
  open("halted");
}

export function showCrash(traceback) {
  element("crash").hidden = false;
  element("traceback").textContent = traceback;
  element("traceback").scrollTop = element("traceback").scrollHeight;
}

for (const dialog of dialogs) {
  dialog.addEventListener("close", () => {
    if (dialog.classList.contains("stays") && !dialog.returnValue) return dialog.showModal();
    const holder = document.querySelector("[open] .takes-language") ?? element("tools");
    holder.append(element("language-switch"));
    if (!someDialogIsOpen()) document.activeElement.blur();
  });
}

for (const button of document.querySelectorAll(".reload")) {
  button.addEventListener("click", () => location.reload());
}

for (const button of document.querySelectorAll(".back-button")) {
  button.addEventListener("click", () => button.closest("dialog").close());
}
