// The dialogs that lead into Lab: one asks for the class code, and one for the student.

import { isEnter, later, plain, tr } from "./language.js";
import { link, withCode } from "./link.js";
import { element, open, write } from "./page.js";
import { Store } from "./store.js";

const CODE_PROBLEMS = {
  shape: later("A class code has five or nine letters. Ask your teacher for it."),
  letter: later("One letter of this code is wrong. Compare it with your teacher’s."),
  newer: later("This code needs a newer Marblestick. Check the connection, and reload the page."),
};

for (const field of document.querySelectorAll("dialog input")) {
  field.addEventListener("keydown", (event) => event.key === "Enter" && !isEnter(event) && event.preventDefault());
}

/** Return {code, name, label}, or null without a class link. `onStart` is called within the tap on Start. */
export async function findStudent(firmware, onStart) {
  const check = (text) => firmware.ask("check_code", plain(text));
  listenForCode(check);
  if (link.codes.length === 0) return null;
  const found = link.codes.map(check).find(({ code }) => code);
  if (!found) return refuseCode(link.codes[0], check);
  if (link.isTrialRun) return { code: found.code, name: "", label: "1" };
  return { code: found.code, ...(await askName(found, (text) => firmware.ask("check_name", text), onStart)) };
}

function listenForCode(check) {
  element("ask-code").addEventListener("click", () => open("class"));
  element("class-form").addEventListener("submit", (event) => {
    event.preventDefault();
    const { code, problem } = check(element("code").value);
    if (code) location.assign(withCode(code));
    else write("code-problem", () => tr(CODE_PROBLEMS[problem]));
  });
}

/** The promise never resolves, since a good code opens the page again. */
function refuseCode(text, check) {
  element("code").value = text;
  write("code-problem", () => tr(CODE_PROBLEMS[check(text).problem]));
  element("class").classList.add("stays");
  open("class");
  return new Promise(() => {});
}

/** `name` is the one that the student's trials are stored under. An earlier release kept it just as typed. */
function askName({ code, spaced, bySeat }, check, onStart) {
  const field = element("name");
  const earlier = Store.names(code).map((name) => ({ name, label: check(name).label ?? "?" }));
  const same = (label) => earlier.find((known) => known.label.toLowerCase() === label?.toLowerCase());
  const needsSeat = bySeat || link.seats > 0;
  const note = (text, isProblem = false) => {
    write("name-note", text);
    element("name-note").className = isProblem ? "problem" : "faint";
  };
  const usualNote = () => tr("It stays on this device until you hand in your results.");
  let doubtedSeat = 0;

  /** Return a function that gives the message, or null if the name will do. */
  function fault({ problem, longest, seat }) {
    if (problem === "long") return () => tr("That is too long. Type at most {count} letters.", { count: longest });
    if (needsSeat && !seat) return () => tr("Type your seat number. Your name may follow it, as in “7 Ann”.");
    if (problem) return () => tr("Type your seat number or your name.");
    if (!link.seats || seat <= link.seats || seat === doubtedSeat) return null;
    doubtedSeat = seat;
    const numbers = { seat, last: link.seats };
    return () => tr("This class has seats 1 to {last}. If {seat} is right, press Start again.", numbers);
  }

  element("class-code").textContent = spaced;
  write("name-label", () => (needsSeat ? tr("Your seat number") : tr("Your seat number or name")));
  note(usualNote);
  field.addEventListener("input", () => {
    const name = same(check(field.value.normalize()).label)?.label;
    const goesOn = () =>
      tr("This goes on with the trials of {name}. If that was someone else, add your initial.", { name });
    note(name ? goesOn : usualNote);
  });
  element("earlier").hidden = earlier.length === 0;
  open("join");

  return new Promise((resolve) => {
    function start(student) {
      onStart();
      element("join").close("started");
      resolve(student);
    }
    for (const student of earlier) {
      const button = Object.assign(document.createElement("button"), { type: "button", textContent: student.label });
      button.addEventListener("click", () => start(student));
      element("earlier").append(button);
    }
    element("join-form").addEventListener("submit", (event) => {
      event.preventDefault();
      const checked = check(field.value.normalize());
      const known = same(checked.label);
      const message = !known && fault(checked);
      if (message) note(message, true);
      else start(known ?? { name: checked.label, label: checked.label });
    });
  });
}
