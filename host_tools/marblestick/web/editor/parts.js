// Small parts that the editor's dialogs share.

import { element, isAnsweredYes, make } from "./dom.js";
import { open } from "./page.js";
import { paintSoon, show } from "./studio.js";

const toBePainted = new WeakMap();
const watcher = new IntersectionObserver((entries) => {
  for (const { target: canvas } of entries.filter(({ isIntersecting }) => isIntersecting)) {
    watcher.unobserve(canvas);
    paintSoon(
      toBePainted.get(canvas),
      (picture) => show(canvas, picture, 2),
      () => canvas.isConnected,
    );
  }
});

/** Return a copy of a template's element. With `parent`, add it there. */
export function fromTemplate(id, parent) {
  const copy = document.importNode(element(`${id}-template`).content.firstElementChild, true);
  parent?.append(copy);
  return copy;
}

/** Add a level's card. Its picture is painted once it comes into view. */
export function addCard(parent, level, name, onChoice) {
  const card = fromTemplate("card", parent);
  card.querySelector("bdi").textContent = name;
  if (onChoice) card.querySelector("button").addEventListener("click", onChoice);
  else card.querySelector("button").disabled = true;
  if (level) {
    toBePainted.set(card.querySelector("canvas"), level);
    watcher.observe(card.querySelector("canvas"));
  } else card.querySelector("canvas").remove();
  return card;
}

/** Add a button with one of the pictures in icons.svg. */
export function addAction(card, icon, label, action) {
  const button = fromTemplate("action", card.querySelector(".actions"));
  button.querySelector("use").href.baseVal += icon;
  button.querySelector("span").textContent = label;
  Object.assign(button, { title: label, className: icon }).addEventListener("click", action);
}

/** Return whether the user answers a question with the button that says `yes`. */
export function confirmed(question, yes) {
  element("question-text").textContent = question;
  element("question-yes").textContent = yes;
  return isAnsweredYes(element("question"));
}

/** Show something that the user must read, until they have. */
export function tell(...sentences) {
  element("news-text").replaceChildren(...sentences.map((sentence) => make("p", {}, sentence)));
  open("news");
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
}
