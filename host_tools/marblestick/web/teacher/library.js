// The list of classes, where they are opened, saved to a file and deleted.

import * as classes from "./classes.js";
import { button, element, make, onClick, onFiles } from "./dom.js";
import { language, tr } from "./language.js";
import { confirmed, download, showingProblem } from "./page.js";
import { addressOf, go } from "./place.js";
import { ask } from "./python.js";

const dialog = element("library");

export function show() {
  element("class-list").replaceChildren(...classes.all().map(row));
}

function row(schoolClass) {
  const made = new Date(schoolClass.made).toLocaleDateString(language(), { dateStyle: "medium" });
  const facts = [schoolClass.title && schoolClass.code, made, savedState(schoolClass)];
  const about = make("small", {}, facts.filter(Boolean).join(" · "));
  return make(
    "li",
    { className: "row" },
    make("a", { href: addressOf(schoolClass) }, make("b", {}, classes.titleOf(schoolClass)), about),
    button(tr("Save to a file"), () => save(schoolClass)),
    button(tr("Delete"), () => remove(schoolClass)),
  );
}

export function savedState(schoolClass) {
  if (classes.isSaved(schoolClass)) return tr("Saved to a file");
  return schoolClass.saved ? tr("Changed since it was saved to a file") : tr("Not saved to a file yet");
}

export async function save(schoolClass) {
  const book = await classes.bookOf(schoolClass);
  download(schoolClass, ".json", "application/json", await ask("save_class", book));
  await classes.putClass(classes.asSaved(book.schoolClass, book.sources));
}

async function remove(schoolClass) {
  const question = tr("Delete {name}?", { name: classes.titleOf(schoolClass) });
  const reason = tr("The class and all its results are removed from this browser. Files that you saved stay.");
  if (await confirmed(question, reason, tr("Delete"))) await classes.removeClass(schoolClass);
}

/** Open a saved class. One that is here already keeps all that it has, and gains the results in the file. */
async function open(file) {
  const data = new Uint8Array(await file.arrayBuffer());
  const [saved, sources] = await ask("open_class", data, classes.all());
  await classes.putClass(classes.find(saved.id) ? saved : classes.asSaved(saved, sources), sources);
  dialog.close();
  go(saved, "collect");
}

onFiles("class-file", ([file]) => file && showingProblem("library-problem", () => open(file)));
onClick("open-library", () => {
  element("library-problem").textContent = "";
  dialog.showModal();
  element("class-list").scrollTo(0, 0);
});
onClick("save-now", () => Promise.all(classes.notStored().map(save)));
dialog.addEventListener("click", ({ target }) => target.closest("a") && dialog.close());
