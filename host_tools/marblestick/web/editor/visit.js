// A level that comes as a link. It is played at once. Only its tab remembers it, unless the player keeps it.

import { addressFields } from "./address.js";
import { element, onClick } from "./dom.js";
import { tr } from "./language.js";
import { openLast } from "./list.js";
import { notify } from "./notices.js";
import { write } from "./page.js";
import { closeDialogs, tell } from "./parts.js";
import { play, stop } from "./player.js";
import { share } from "./share.js";
import * as shelf from "./shelf.js";
import { ask } from "./studio.js";
import { wording } from "./wording.js";
import { add, openEntry } from "./work.js";

let visit = null;

/** Play the level in the page's address, and return whether there is one. */
export function playLink() {
  const text = addressFields().get("level");
  if (text === undefined) return false;
  closeDialogs();
  const { mistake, level, ghost, time_ms } = ask("open_link", text);
  if (mistake) {
    leave();
    tell(wording(mistake));
    return false;
  }
  visit = { level, theirMs: time_ms, run: history.state?.linkRun ?? null, id: null };
  element("frame").dataset.of = "guest";
  play(level, ghost, ({ ghost, time_ms }) => {
    if (!visit.run || time_ms < visit.run.time_ms) visit.run = { ghost, time_ms };
    shelf.remember({ linkRun: visit.run });
    if (visit.id) keepLevel();
    showGoal();
  });
  showGoal();
  return true;
}

function showGoal() {
  const { level, theirMs, run, id } = visit;
  element("send-back").disabled = !run;
  element("send-back").classList.toggle("due", Boolean(run));
  element("keep").disabled = Boolean(id);
  const time = (ms) => ({ time: ask("time_text", ms) });
  write("goal", () => {
    const toBeat = theirMs || level.gold_ms;
    const seconds = run && (Math.ceil((theirMs - run.time_ms) / 10) / 100).toFixed(2);
    if (seconds > 0) return tr("You beat the ghost by {seconds} s!", { seconds });
    if (run && !theirMs) return tr("Your time is {time}. Challenge a friend!", time(run.time_ms));
    return toBeat ? tr("Time to beat: {time}", time(toBeat)) : tr("Roll the ball to the star");
  });
}

/** Put the level in the list, unless it is there just as it is, and return its entry. */
function keepLevel() {
  const { level, run } = visit;
  const isAlike = (other) => other.gold_ms === level.gold_ms && other.rows.length === level.rows.length;
  const kept = shelf.all().find((entry) => isAlike(entry.level) && ask("write", entry.level) === ask("write", level));
  const isBetter = kept && run && !(kept.run?.time_ms <= run.time_ms);
  const entry = isBetter ? shelf.put(kept.id, { level: kept.level, run }) : (kept ?? add(level, run));
  visit.id = entry.id;
  return entry;
}

function leave() {
  history.replaceState({ ...history.state, linkRun: null }, "", location.pathname + location.search);
  stop();
}

export function listenForLinks() {
  addEventListener("hashchange", () => {
    if (playLink()) return;
    stop();
    openLast();
  });
  onClick("keep", () => {
    const { name } = keepLevel().level;
    const problem = shelf.hasUnsaved() && tr("This browser cannot keep your levels. Save them as files.");
    notify("kept", problem || tr("Kept in your levels as “{name}”.", { name }));
    showGoal();
  });
  onClick("change", () => {
    leave();
    openEntry(keepLevel());
  });
  onClick("make-own", () => {
    leave();
    openLast();
  });
  onClick("send-back", () => share(visit.level, visit.run, false));
}
