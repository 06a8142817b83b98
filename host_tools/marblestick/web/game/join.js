// The way into Lab from a link with a class code.

import { element } from "./page.js";

/**
 * Resolves to the student's label. One of the `earlier` names, in any letter case, goes on with that run.
 * `onStart` is called within the tap, which is when iOS lets a page ask for the tilt sensor.
 */
export function askName(code, earlier, onStart) {
  const [dialog, field, note] = ["join", "name", "name-note"].map(element);
  const form = dialog.querySelector("form");
  const usualNote = note.textContent;
  const typed = () => field.value.normalize().trim().replace(/\s+/g, " ");
  const known = () => earlier.find((name) => name.toLowerCase() === typed().toLowerCase());

  element("class-code").textContent = code;
  element("earlier").hidden = earlier.length === 0;
  for (const name of earlier) {
    const button = Object.assign(document.createElement("button"), { textContent: name });
    button.addEventListener("click", () => {
      field.value = name;
    });
    element("earlier").append(button);
  }
  field.addEventListener("input", () => {
    note.textContent = known()
      ? `This goes on with the trials of ${known()}. If that was someone else, add your initial.`
      : usualNote;
  });
  dialog.showModal();

  return new Promise((resolve) => {
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const name = known() ?? typed();
      onStart();
      dialog.close(name);
      element("student-name").textContent = name;
      element("student").hidden = false;
      resolve(name);
    });
  });
}

/** Never resolves: the dialog's form opens the page again with the code that is typed into it. */
export function refuseCode(problem) {
  element("code-problem").textContent = `${problem[0].toUpperCase()}${problem.slice(1)}. Ask your teacher for it.`;
  element("bad-code").showModal();
  return new Promise(() => {});
}
