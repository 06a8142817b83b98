// The list of the player's levels, and files that are opened into it.

import { element, onClick, onFiles } from "./dom.js";
import FACTS from "./facts.js";
import { readFile, saveLevel } from "./files.js";
import { onLanguage, tr } from "./language.js";
import { open } from "./page.js";
import { addAction, addCard, closeDialogs, confirmed, tell } from "./parts.js";
import * as shelf from "./shelf.js";
import { ask } from "./studio.js";
import { add, openEntry, openNew, work } from "./work.js";

export const blankLevel = () => ({
  ...ask("blank", FACTS.limits.leastAcross, FACTS.limits.leastDown),
  name: "",
  look: "meadow",
  tune: "meadow",
});

/** Open the level that this tab had, or else the one that was changed last, or else an empty one. */
export function openLast() {
  const entry = shelf.find(history.state?.id) ?? shelf.all()[0];
  if (entry) openEntry(entry);
  else openNew(blankLevel());
}

function showList() {
  const cards = element("own-cards");
  cards.replaceChildren();
  for (const entry of shelf.all()) {
    const { id, level, run } = entry;
    const card = addCard(cards, level, level.name, () => {
      if (id !== work.id) openEntry(entry);
      closeDialogs();
    });
    card.setAttribute("aria-current", id === work.id);
    card.querySelector("small").textContent = run ? ask("time_text", run.time_ms) : "";
    addAction(card, "save", tr("Save as a file"), () => saveLevel(level));
    addAction(card, "duplicate", tr("Make a copy"), () => {
      add(level, run);
      showList();
    });
    addAction(card, "delete", tr("Delete"), () => remove(entry));
  }
}

async function remove({ id, level }) {
  if (!(await confirmed(tr("Delete “{name}” for good?", { name: level.name }), tr("Delete")))) return;
  shelf.remove(id);
  if (id === work.id) openLast();
  showList();
}

async function openFiles(files) {
  const readings = await Promise.all([...files].map(readFile));
  const entries = readings.filter(({ level }) => level).map(({ level }) => add(level));
  const problems = readings.map(({ problem }) => problem).filter(Boolean);
  if (entries.length) {
    closeDialogs(); // They are about the level that was open.
    openEntry(entries[0]);
  }
  if (entries.length > 1) openList();
  if (problems.length) tell(...problems);
}

function openList() {
  showList();
  open("levels");
}

export function listenForList() {
  onClick("show-levels", openList);
  onClick("open-file", () => element("files").click());
  onClick("rescue", () => saveLevel(work.level));
  onFiles("files", openFiles);
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    if (!element("editor").hidden) openFiles(event.dataTransfer.files);
  });
  const showAgain = () => element("levels").open && showList();
  shelf.onOtherTab(showAgain);
  onLanguage(showAgain);
  element("stick-levels").addEventListener("close", showAgain);
}
