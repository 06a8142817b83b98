// The dialog that asks who the student is, and finds their earlier trials on this device.

import { button, element, onSubmit } from "./dom.js";
import { tr } from "./language.js";
import { link } from "./link.js";
import { open, write } from "./page.js";
import { Store } from "./store.js";

const usualNote = () => tr("If you have begun in another app or on another device, go on there.");

/** Return {mark, name, label}. The student's trials are stored under `mark` and `name`. */
export async function askName(firmware, { code, mark, spaced, bySeat }, onStart) {
  const check = (text) => firmware.ask("classroom.check_name", text.normalize());
  const needsSeat = bySeat || link.seats > 0;
  // A typed code has no mark, so it could be any class with that code.
  const earlier = Store.students(code)
    .filter((student) => student.mark === mark || !student.mark || !mark)
    .map((student) => ({ ...student, label: check(student.name).label ?? "?" }));

  /** Return {sure}, the one earlier student that a label means, and {perhaps}, all that it could mean. */
  function find(label = "") {
    const likeness = (student) => firmware.ask("classroom.compare_names", student.label, label);
    const perhaps = earlier.filter(likeness);
    const same = perhaps.filter((student) => student.mark === mark && likeness(student) === "same");
    return { sure: same.length === 1 ? same[0] : same.find((student) => student.label === label), perhaps };
  }

  element("class-code").textContent = spaced;
  write("name-label", () => (needsSeat ? tr("Your seat number") : tr("Your seat number or name")));
  say(usualNote);
  element("name").addEventListener("input", () => {
    const name = find(check(element("name").value).label).sure?.label;
    const goesOn = () =>
      tr("This goes on with the trials of {name}. If that was someone else, add your initial.", { name });
    say(name ? goesOn : usualNote);
  });
  open("join");

  return new Promise((resolve) => {
    const start = (student) => () => {
      onStart();
      element("join").close("started");
      resolve(student);
    };
    const inThisClass = earlier.filter((student) => student.mark === mark);
    element("earlier").hidden = inThisClass.length === 0;
    element("earlier").append(...inThisClass.map((student) => button(student.label, start(student))));

    onSubmit("join-form", () => {
      const checked = check(element("name").value);
      const { label, seat } = checked;
      const { sure, perhaps } = find(label);
      const newcomer = start({ mark, name: label, label });
      const problem = problemWith(checked, needsSeat);
      if (sure) start(sure)();
      else if (problem) say(problem, "problem");
      else if (perhaps.length) {
        const yes = perhaps.map((one) => button(tr("Yes, as {name}", { name: one.label }), start(one)));
        const no = button(tr("No, this is my first time"), newcomer);
        say(() => tr("Have you done trials of this maze on this device before?"), "", [...yes, no]);
      } else if (link.seats && seat > link.seats) {
        const yes = button(tr("Yes, my seat is {seat}", { seat }), newcomer);
        say(() => tr("This class has seats 1 to {last}. Is {seat} right?", { seat, last: link.seats }), "", [yes]);
      } else newcomer();
    });
  });
}

/** Return a function that gives the message, or null if the name will do. */
function problemWith({ problem, longest, seat }, needsSeat) {
  if (problem === "long") return () => tr("That is too long. Type at most {count} letters.", { count: longest });
  if (needsSeat && !seat) return () => tr("Type your seat number. Your name may follow it, as in “7 Ann”.");
  return problem ? () => tr("Type your seat number or your name.") : null;
}

/** A question has buttons of its own, so that a second tap on Start cannot answer it. */
function say(text, className = "faint", answers = []) {
  write("name-note", text);
  element("name-note").className = className;
  element("answers").replaceChildren(...answers);
}
