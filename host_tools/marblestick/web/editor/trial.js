// Playing the level that is open, and the way back to drawing it.

import { element, onClick } from "./dom.js";
import { isRunning } from "./frames.js";
import { tr } from "./language.js";
import { isForGame, write } from "./page.js";
import { play, stop } from "./player.js";
import { share } from "./share.js";
import { remember } from "./shelf.js";
import { isPlayable } from "./status.js";
import { ask } from "./studio.js";
import { finish, work } from "./work.js";

let isSteppingBack = false; // A step in the history takes a while, and Play may come before its end.

const isTrying = () => isRunning() && element("frame").dataset.of === "maker";

function tryLevel() {
  if (isRunning() || !isPlayable()) return;
  history.pushState({ ...history.state, isTrial: true }, ""); // so that the phone's Back button leads back too
  playOwn();
}

/** Play again if the page was reloaded in play. */
export function resumeTrial() {
  if (history.state?.isTrial && isPlayable()) playOwn();
}

function playOwn() {
  element("frame").dataset.of = "maker";
  const { level, run } = work;
  play(level, run?.ghost ?? null, (result) => {
    finish(level, result);
    showGoal();
  });
  showGoal();
}

function showGoal() {
  element("share-now").disabled = !work.run;
  element("share-now").classList.toggle("due", Boolean(work.run));
  write("goal", () =>
    work.run
      ? tr("Your time is {time}. Challenge a friend!", { time: ask("time_text", work.run.time_ms) })
      : tr("Reach the goal: your time will be the gold to beat."),
  );
}

function backToBoard() {
  if (!isTrying()) return;
  stop();
  element("play").focus();
  isSteppingBack = Boolean(history.state?.isTrial);
  if (isSteppingBack) history.back();
}

const shareOwn = () => share(work.level, work.run, true);

export function listenForPlay() {
  onClick("play", tryLevel);
  onClick("share", () => (work.run ? shareOwn() : tryLevel()));
  onClick("share-now", shareOwn);
  onClick("edit", backToBoard);
  addEventListener("keydown", (event) => event.key === "Escape" && isForGame(event) && backToBoard());
  addEventListener("popstate", () => {
    if (isTrying() && !isSteppingBack) stop();
    isSteppingBack = false;
    remember({ id: work.id });
  });
}
