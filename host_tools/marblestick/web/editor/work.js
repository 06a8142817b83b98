// The level that is open: its changes, the way back through them, and keeping it.

import { tr } from "./language.js";
import * as shelf from "./shelf.js";

const listeners = [];
let past = [];
let future = [];
let changed = null; // the time in the level's entry, as this tab last saw it; null until it has an entry

/** `run` is the maker's best finish of this very board, as {ghost, time_ms}, or null. */
export const work = { id: null, level: null, run: null };

/** The listener is told whether another level has been opened. */
export const onWork = (listener) => listeners.push(listener);
export const canUndo = () => past.length > 0;
export const canRedo = () => future.length > 0;

export const isSameBoard = (level, other) => String(level.rows) === String(other.rows);

const snapshot = () => ({ level: work.level, run: work.run });
const withFreeName = (level) => ({ ...level, name: shelf.freeName(level.name || tr("My level")) });

export function openEntry(entry) {
  [past, future, changed] = [[], [], entry.changed ?? null];
  Object.assign(work, { id: entry.id, level: entry.level, run: entry.run });
  shelf.remember({ id: entry.id });
  for (const listener of listeners) listener(true);
}

/** Open a level that is not in the list. It joins the list with its first change. */
export function openNew(level) {
  openEntry({ id: shelf.newId(), level: withFreeName(level), run: null });
}

/** Put a level in the list, beside any of the same name, and return its entry. */
export function add(level, run = null) {
  return shelf.put(shelf.newId(), { level: withFreeName(level), run });
}

/** Change the level, as one step that can be undone. A time holds only for the board on which it was set. */
export function change(parts) {
  const level = { ...work.level, ...parts };
  if (JSON.stringify(level) === JSON.stringify(work.level)) return;
  past.push(snapshot());
  future = [];
  become(isSameBoard(level, work.level) ? { level } : { level: { ...level, gold_ms: 0 }, run: null });
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);

export function rename(name) {
  become({ level: { ...work.level, name } });
}

/** Note a finish, unless another tab has changed the board since it was `played`. The best one is the level's gold. */
export function finish(played, { ghost, time_ms, gold_ms }) {
  if (!isSameBoard(played, work.level)) return;
  if (!work.run || time_ms < work.run.time_ms) become({ level: { ...work.level, gold_ms }, run: { ghost, time_ms } });
}

/** Go one step back or forward. The name stays, and so does the best finish of a board that stays. */
function travel(from, to) {
  if (!from.length) return;
  const { level, run } = from.pop();
  to.push(snapshot());
  const { name, gold_ms } = work.level;
  become(isSameBoard(level, work.level) ? { level: { ...level, name, gold_ms } } : { level: { ...level, name }, run });
}

function become(parts) {
  Object.assign(work, parts);
  const kept = shelf.find(work.id);
  if (kept && kept.changed !== changed) {
    // Another tab has changed it unseen, so both are kept.
    work.id = shelf.newId();
    work.level = withFreeName(work.level);
    shelf.remember({ id: work.id });
  }
  changed = shelf.put(work.id, work).changed;
  for (const listener of listeners) listener(false);
}

shelf.onOtherTab(() => {
  const kept = shelf.find(work.id);
  if (!kept || kept.changed === changed) return;
  past.push(snapshot());
  changed = kept.changed;
  Object.assign(work, { level: kept.level, run: kept.run });
  for (const listener of listeners) listener(false);
});
