// Keys and taps, which work the firmware's menus and end its screensaver.

import { isButtonKey } from "./buttons.js";
import { TAP_SLACK_PX } from "./drag.js";
import { element, isForGame } from "./page.js";

const NAMES = { ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right", Escape: "escape" };
const NOWHERE = [-1, -1];

/** `ask` calls a method of the Python class Bridge. */
export function listenForPresses(view, ask) {
  addEventListener("keydown", (event) => {
    if (!isForGame(event) || isButtonKey(event) || (event.repeat && event.key === "Escape")) return;
    ask("key", NAMES[event.key] ?? "other");
  });

  let down = null;
  const table = element("table");
  table.addEventListener("pointerdown", (event) => {
    const place = event.target === element("screen") ? view.pixelAt(event) : NOWHERE;
    down = event.button === 0 && !event.target.closest("button") ? { event, place } : null;
  });
  table.addEventListener("pointermove", ({ clientX, clientY }) => {
    if (down && Math.hypot(clientX - down.event.clientX, clientY - down.event.clientY) > TAP_SLACK_PX) down = null;
  });
  table.addEventListener("pointerup", (event) => {
    if (event.pointerId === down?.event.pointerId) ask("tap", ...down.place);
    down = null;
  });
}
