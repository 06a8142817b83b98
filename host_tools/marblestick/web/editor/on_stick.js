// The levels on a stick, over Web Serial.
//
// A stick that restarts is a new device to the browser, and would have to be chosen again. So it stays
// connected for as long as the dialog is open.

import { element, onClick, whenClosed } from "./dom.js";
import { later, tr } from "./language.js";
import { withOwnLevels } from "./own_levels.js";
import { open, write } from "./page.js";
import { addAction, addCard, confirmed, tell } from "./parts.js";
import * as shelf from "./shelf.js";
import { canConnect, StickProblem } from "./stick.js";
import { STICK_PROBLEMS } from "./stick_problems.js";
import { ask } from "./studio.js";
import { wording } from "./wording.js";
import { add } from "./work.js";

const PROBLEMS = {
  ...STICK_PROBLEMS,
  "old-game": later("The game on this stick is too old for the editor. Update it first."),
  "too-many": later("The stick has 60 levels of your own, which is the most. Remove one first."),
  full: later("The stick has no room for this level. Remove another one first."),
};
const FAILED = later("Something went wrong: try again, and put the text below in a bug report if it repeats.");
const FROM_EARLIER_RELEASE = later("From an earlier release: it can be replaced here, but not fetched or removed.");
/** After these, the stick still answers. */
const HARMLESS = ["too-many", "full"];

const dialog = element("stick-levels");
const note = (text) => write("stick-note", text);
let lastJob; // gives the problem that ended the connection, if any

async function connect() {
  element("use-stick").disabled = true;
  try {
    await withOwnLevels(ask, async (stick) => {
      note(() => tr("The game on the stick waits until you press Done."));
      showLevels(stick);
      open(dialog.id);
      lastJob = null;
      await whenClosed(dialog);
      const problem = await lastJob; // Done may have come in the middle of it.
      if (problem) throw problem;
    });
  } catch (error) {
    if (!(error instanceof StickProblem)) throw error;
    tell(...(PROBLEMS[error.kind] ? [tr(PROBLEMS[error.kind])] : [tr(FAILED), error.detail]));
  } finally {
    element("use-stick").disabled = false;
  }
}

function showLevels(stick) {
  const [here, there] = [element("here-cards"), element("stick-cards")];
  const doing = (job, subject) => () => {
    lastJob = run(stick, () => job(subject, stick));
  };
  here.replaceChildren();
  for (const { level } of shelf.all()) {
    const card = addCard(here, level, level.name, doing(put, level));
    addAction(card, "send", tr("Put on the stick"), doing(put, level));
  }
  there.replaceChildren();
  for (const { id, level, removable, name: itsName } of stick.levels) {
    const name = itsName || tr("Cannot be read");
    const card = addCard(there, level, name, null);
    if (level) addAction(card, "save", tr("Fetch to edit"), doing(fetchBack, level));
    if (removable) addAction(card, "delete", tr("Remove from the stick"), doing(remove, { id, name }));
    else card.querySelector("small").textContent = tr(FROM_EARLIER_RELEASE);
  }
  element("stick-empty").hidden = stick.levels.length > 0;
}

/** Do one job at a time, and then show the levels as they are. Return a problem that ends the connection. */
async function run(stick, job) {
  element("stick-lists").inert = true;
  try {
    await job();
  } catch (error) {
    if (!HARMLESS.includes(error.kind) || !dialog.open) {
      dialog.close();
      return error;
    }
    note(() => tr(PROBLEMS[error.kind]));
  } finally {
    element("stick-lists").inert = false;
  }
  showLevels(stick);
}

async function put(level, stick) {
  const { name } = level;
  const [mistake] = ask("check", level);
  if (mistake) return note(() => tr("“{name}” is not ready. {cause}", { name, cause: wording(mistake) }));
  const old = await stick.find(level);
  if (old && !(await confirmed(tr("Replace “{name}” on the stick?", { name: old.name }), tr("Replace")))) return;
  note(() => tr("One moment…"));
  await stick.put(level);
  note(() => tr("“{name}” is on the stick, in Journey. Press Done to play it.", { name }));
}

async function remove({ id, name }, stick) {
  if (!(await confirmed(tr("Remove “{name}” from the stick?", { name }), tr("Remove")))) return;
  await stick.remove(id);
  note(() => tr("“{name}” is no longer on the stick.", { name }));
}

function fetchBack(level) {
  const { name } = add(level).level;
  note(() => tr("Kept in your levels as “{name}”.", { name }));
}

export function listenForStick() {
  onClick("use-stick", () =>
    canConnect ? connect() : tell(tr(PROBLEMS["no-serial"]), tr("Send yourself the level’s link, and keep it there.")),
  );
}
