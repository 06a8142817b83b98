// Keys, taps, swipes and the wheel, which work the firmware's menus and end its screensaver.

import { isButtonKey } from "./buttons.js";
import { element } from "./dom.js";
import { TAP_SLACK_PX } from "./drag.js";
import { plain } from "./language.js";
import { isForGame, isOnGame } from "./page.js";

const NAMES = { ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right", Escape: "escape" };
const NOWHERE = [-1, -1];
const ROW_PX = 25; // of a list, in the firmware's picture
const WHEEL_NOTCH_PX = 50;

/** `ask` calls a method of the Python class Bridge. */
export function listenForPresses(view, ask) {
  addEventListener("keydown", (event) => {
    if (!isForGame(event) || isButtonKey(event) || (event.repeat && event.key === "Escape")) return;
    ask("key", NAMES[event.key] ?? (event.key.length === 1 ? plain(event.key) : "other"));
  });
  listenForPointer(view, ask);
  listenForWheel(ask);
}

function listenForPointer(view, ask) {
  const frame = element("frame");
  let down = null;
  frame.addEventListener("pointerdown", (event) => {
    const place = event.target === element("screen") ? view.pixelAt(event) : NOWHERE;
    down = isOnGame(event) ? { event, place, isTap: true, rows: 0 } : null;
  });
  frame.addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
    if (pointerId !== down?.event.pointerId) return;
    const moved = { right: clientX - down.event.clientX, down: clientY - down.event.clientY };
    down.isTap &&= Math.hypot(moved.right, moved.down) <= TAP_SLACK_PX;
    const rows = -Math.round(view.pixelsDown(moved) / ROW_PX); // The list follows the finger.
    while (down.rows !== rows) {
      const by = Math.sign(rows - down.rows);
      down.rows += by;
      ask("scroll", by);
    }
  });
  frame.addEventListener("pointerup", (event) => {
    if (event.pointerId === down?.event.pointerId && down.isTap) ask("tap", ...down.place);
    down = null;
  });
}

/** A mouse's wheel moves one row for each click, and a touchpad's small steps add up. */
function listenForWheel(ask) {
  let turned = 0;
  element("table").addEventListener("wheel", (event) => {
    if (event.ctrlKey) return; // That zooms.
    turned += event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_NOTCH_PX);
    if (Math.abs(turned) < WHEEL_NOTCH_PX) return;
    ask("scroll", Math.sign(turned));
    turned = 0;
  });
}
