// The browser's frames, which drive the game. Its time stands still behind a dialog and in a hidden tab.

import { someDialogIsOpen } from "./page.js";

/** A longer gap between two frames means that the device was asleep. It does not count as time. */
const LONGEST_STALL_MS = 10_000;

let onFrame = null;
let lastFrameMs = null;
let frameIsDue = false;

export const isRunning = () => onFrame !== null;
export const isPlaying = () => isRunning() && !document.hidden && !someDialogIsOpen();

/** Call the listener in each frame of play, with the milliseconds since the last one. */
export function startFrames(listener) {
  [onFrame, lastFrameMs] = [listener, null];
  if (!frameIsDue) requestAnimationFrame(frame);
  frameIsDue = true;
}

export function stopFrames() {
  onFrame = null;
}

function frame(nowMs) {
  frameIsDue = isRunning();
  if (frameIsDue) requestAnimationFrame(frame);
  const elapsedMs = nowMs - (lastFrameMs ?? nowMs);
  lastFrameMs = isPlaying() ? nowMs : null;
  if (isPlaying() && elapsedMs <= LONGEST_STALL_MS) onFrame(elapsedMs);
}

// A hidden tab gets no frames.
document.addEventListener("visibilitychange", () => {
  lastFrameMs = null;
});
