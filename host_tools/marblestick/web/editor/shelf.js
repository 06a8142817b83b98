// The levels that this browser keeps. docs/formats.md describes how.
//
// Each level has an entry of its own, so two tabs never write over each other's. What storage refuses stays in the
// tab's history, which outlasts a reload, and is tried again with the next change.

import { SITE } from "./address.js";
import FACTS from "./facts.js";
import { askToKeep, withStorage } from "./storage.js";

const PREFIX = `${JSON.stringify(["marblestick-editor", 1, SITE.pathname]).slice(0, -1)},`;

const unsaved = { ...history.state?.unsaved };
const replaces = { ...history.state?.replaces }; // for each of those, the time of the stored entry that it replaces

const keyOf = (id) => `${PREFIX}"${id}"]`;

export const newId = () => crypto.randomUUID();
export const hasUnsaved = () => Object.keys(unsaved).length > 0;
export const find = (id) => unsaved[id] ?? stored(keyOf(id));

/** Return every {id, changed, level, run}, the last changed first. */
export function all() {
  const keys = withStorage(() => Object.keys(localStorage), []);
  const kept = keys.filter((key) => key.startsWith(PREFIX)).map(stored);
  const entries = [...Object.values(unsaved), ...kept.filter((entry) => entry && !unsaved[entry.id])];
  return entries.sort((one, other) => other.changed - one.changed);
}

/** Keep a level with its maker's best run, and return its entry. */
export function put(id, { level, run }) {
  const entry = { id, changed: Math.max(Date.now(), (find(id)?.changed ?? 0) + 1), level, run };
  if (!unsaved[id]) replaces[id] = find(id)?.changed;
  unsaved[id] = entry;
  saveWaiting();
  if (run) askToKeep(); // Firefox asks the user, so this waits for a finished level.
  return entry;
}

export function remove(id) {
  delete unsaved[id];
  withStorage(() => localStorage.removeItem(keyOf(id)));
  saveWaiting();
}

/** Call the listener when another tab changes a level. */
export function onOtherTab(listener) {
  addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && listener());
}

/** Return the name, with a number after it if another level has it. */
export function freeName(name, ownId = null) {
  const others = all().filter(({ id }) => id !== ownId);
  const taken = new Set(others.map(({ level }) => level.name.toLowerCase()));
  const stem = [...name.replace(/ \d+$/, "")];
  let free = name;
  for (let number = 2; taken.has(free.toLowerCase()); number++) {
    free = `${stem.slice(0, FACTS.limits.longestName - ` ${number}`.length).join("")} ${number}`;
  }
  return free;
}

/** Note something for this tab alone, to find it in `history.state` after a reload. */
export function remember(notes = {}) {
  withStorage(() => history.replaceState({ ...history.state, ...notes, unsaved, replaces }, ""));
}

function saveWaiting() {
  for (const entry of Object.values(unsaved)) {
    withStorage(() => {
      const theirs = stored(keyOf(entry.id));
      if (theirs && theirs.changed !== replaces[entry.id]) {
        // Another tab has changed it meanwhile, so that version goes on as a copy.
        const copy = { ...theirs, id: newId(), level: { ...theirs.level, name: freeName(theirs.level.name) } };
        localStorage.setItem(keyOf(copy.id), JSON.stringify(copy));
        replaces[entry.id] = theirs.changed;
      }
      localStorage.setItem(keyOf(entry.id), JSON.stringify(entry));
      delete unsaved[entry.id];
      delete replaces[entry.id];
    });
  }
  if (hasUnsaved() || Object.keys(history.state?.unsaved ?? {}).length) remember();
}

function stored(key) {
  const entry = withStorage(() => JSON.parse(localStorage.getItem(key)));
  return entry?.level?.rows ? entry : null;
}
