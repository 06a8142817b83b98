// The arrow keys as a tilt. It builds up while a key is held, so that a tap is a nudge.

import { isForGame } from "./page.js";

const ARROWS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"];
const FIRST_G = 0.12; // at once, which is well past the firmware's dead zone
const STEEPEST_G = 0.34;
const RAMP_MS = 220;

export class Keys {
  #down = new Set();
  #lean = { right: 0, down: 0 };

  constructor() {
    addEventListener("keydown", (event) => {
      if (!ARROWS.includes(event.key) || !isForGame(event)) return;
      event.preventDefault();
      this.#down.add(event.key);
    });
    addEventListener("keyup", (event) => this.#down.delete(event.key));
    addEventListener("blur", () => this.#down.clear());
  }

  get anyDown() {
    return this.#down.size > 0;
  }

  lean(elapsedMs) {
    const [left, right, up, down] = ARROWS.map((key) => this.#down.has(key));
    this.#lean = {
      right: ramped(this.#lean.right, right - left, elapsedMs),
      down: ramped(this.#lean.down, down - up, elapsedMs),
    };
    return this.#lean;
  }
}

/** `sign` is the way that the keys point on this axis: -1, 0 or 1. */
function ramped(lean, sign, elapsedMs) {
  const steeper = lean * sign + ((STEEPEST_G - FIRST_G) * elapsedMs) / RAMP_MS;
  return sign * Math.min(Math.max(steeper, FIRST_G), STEEPEST_G);
}
