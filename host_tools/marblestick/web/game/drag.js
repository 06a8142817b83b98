// A mouse or a finger as a joystick, centred wherever it comes down.

import { element } from "./dom.js";
import { handheld, isOnGame } from "./page.js";

/** A pointer that moves no further than this taps, and does not steer. */
export const TAP_SLACK_PX = 8;
const STEEPEST_G = 0.4;

export class Drag {
  /** In the browser window's directions, or null while nothing is dragging. */
  lean = null;
  #pointer = null;
  #centre;

  constructor() {
    const frame = element("frame");
    frame.addEventListener("pointerdown", (event) => {
      if (this.#pointer !== null || !isOnGame(event)) return;
      frame.setPointerCapture(event.pointerId);
      this.#pointer = event.pointerId;
      this.#centre = { x: event.clientX, y: event.clientY };
    });
    frame.addEventListener("pointermove", (event) => event.pointerId === this.#pointer && this.#move(event));
    frame.addEventListener("lostpointercapture", (event) => event.pointerId === this.#pointer && this.#end());
    // A long press is a hold.
    frame.addEventListener("contextmenu", (event) => event.target.closest("a, #crash") || event.preventDefault());
  }

  /** The centre trails a pointer that goes out of reach, so that turning back takes effect at once. */
  #move({ clientX, clientY }) {
    const reach = handheld.matches ? 56 : 90;
    const [apartX, apartY] = [clientX - this.#centre.x, clientY - this.#centre.y];
    if (!this.lean && Math.hypot(apartX, apartY) <= TAP_SLACK_PX) return;
    const shrink = reach / Math.max(reach, Math.hypot(apartX, apartY));
    const [x, y] = [apartX * shrink, apartY * shrink];
    this.#centre = { x: clientX - x, y: clientY - y };
    this.lean = { right: (STEEPEST_G * x) / reach, down: (STEEPEST_G * y) / reach };

    element("joystick").hidden = false;
    element("joystick").style.cssText = `--reach: ${reach}px; left: ${this.#centre.x}px; top: ${this.#centre.y}px`;
    element("knob").style.translate = `${x}px ${y}px`;
  }

  #end() {
    this.lean = this.#pointer = null;
    element("joystick").hidden = true;
  }
}
