// The page's own parts: its layout, notices, dialogs and the crash panel.

import { onLanguage } from "./language.js";
import OTHER_PAGES from "./other_pages.js";

const NOTICE_MS = 5000;

export const element = (id) => document.getElementById(id);

export const handheld = matchMedia("(pointer: coarse)");

const dialogs = [...document.querySelectorAll("dialog")];
const written = new Map();
let noticeTimer;
let hasTabbed = false;

export const someDialogIsOpen = () => dialogs.some((dialog) => dialog.open);

/** Return whether a key press is for the game, and not for a dialog, a control or the browser. */
export function isForGame(event) {
  const isForControl = hasTabbed && document.activeElement !== document.body;
  return !(event.ctrlKey || event.metaKey || event.altKey || someDialogIsOpen() || isForControl);
}

// A control has the keys only if Tab led to it. One that was clicked leaves them to the game.
addEventListener("keydown", (event) => {
  hasTabbed ||= event.key === "Tab";
});
addEventListener("pointerdown", () => {
  hasTabbed = false;
});

/** The picture fills the window in Lab and on a touch screen. Otherwise it is on a stick, on a desk. */
export function chooseLayout(isLab) {
  const fills = isLab || handheld.matches;
  element("filled-styles").media = fills ? "all" : "not all";
  element("desk-styles").media = fills ? "not all" : "all";
}

export const isOnDesk = () => element("desk-styles").media === "all";

/** `text` is a function, which is called again whenever the language changes. */
export function write(id, text) {
  written.set(id, text);
  element(id).textContent = text();
}

export function writeAgain() {
  for (const [id, text] of written) write(id, text);
}

onLanguage(writeAgain);

/** A class link leads nowhere else, and a site need not have every page. */
export function showWaysOut(isClassLink) {
  for (const part of document.querySelectorAll(".outside-class")) {
    part.hidden = isClassLink || (part.dataset.page && !OTHER_PAGES.includes(part.dataset.page));
  }
}

export function notify(text, durationMs = NOTICE_MS) {
  element("notice").textContent = text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => element("notice").replaceChildren(), durationMs);
}

/** The language switch moves into a dialog that has a place for it. */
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

/** A phone that is only tilted would lock itself. This lasts until the page is hidden, and may be refused. */
export function keepAwake() {
  if (handheld.matches) navigator.wakeLock?.request().catch(() => {});
}

for (const dialog of dialogs) {
  dialog.addEventListener("close", () => {
    if (dialog.classList.contains("stays") && !dialog.returnValue) return dialog.showModal();
    element("tools").append(element("language-switch"));
    document.activeElement.blur();
  });
}

for (const button of document.querySelectorAll(".reload")) {
  button.addEventListener("click", () => location.reload());
}

for (const button of document.querySelectorAll(".back-button")) {
  button.addEventListener("click", () => button.closest("dialog").close());
}

element("ask-help").addEventListener("click", () => open("help"));
element("full-screen").hidden = !document.fullscreenEnabled;
element("full-screen").addEventListener("click", () => {
  element("help").close();
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
});
