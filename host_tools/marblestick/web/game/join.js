// The way into Lab: the class comes from the link, or its code is asked for.

import { element, onClick, onSubmit } from "./dom.js";
import { later, plain, tr } from "./language.js";
import { link, withClass } from "./link.js";
import { open, write } from "./page.js";
import { askName } from "./seat.js";

const CODE_PROBLEMS = {
  shape: later("A class code has five or nine letters. Ask your teacher for it."),
  letter: later("One letter of this code is wrong. Compare it with your teacher’s."),
  mark: later("The letters after the dash are wrong. Compare them with your teacher’s."),
  newer: later("This code needs a newer Marblestick. Check the connection, and reload the page."),
};

/** Return {code, mark, name, label, handsIn}, or null without a class link. The tap on Start calls `onStart`. */
export async function findStudent(firmware, onStart) {
  const check = (text) => firmware.ask("classroom.check_code", plain(text), link.mark);
  listenForCode(check);
  if (!link.isForClass) return null;
  const found = link.codes.map(check).find(({ code }) => code);
  if (!found) return askCode(link.codes[0], check);
  if (link.isTrialRun) return { code: found.code, mark: found.mark, name: "", label: "1", handsIn: false };
  return { code: found.code, handsIn: true, ...(await askName(firmware, found, onStart)) };
}

function listenForCode(check) {
  onClick("ask-code", () => open("class"));
  onSubmit("class-form", () => {
    const found = check(element("code").value);
    if (found.code) location.assign(withClass(found));
    else write("code-problem", () => tr(CODE_PROBLEMS[found.problem]));
  });
}

/** Ask for the code that a link lacks or has wrong. This never ends, since a good code opens the page again. */
function askCode(text, check) {
  if (text) {
    element("code").value = link.mark ? `${text}-${link.mark}` : text;
    write("code-problem", () => tr(CODE_PROBLEMS[check(text).problem]));
  }
  element("class").classList.add("stays");
  open("class");
  return new Promise(() => {});
}
