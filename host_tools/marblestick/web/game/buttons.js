// Buttons A and B, pressed by a key or a pointer.

import { element } from "./dom.js";
import { isForGame } from "./page.js";

// Each press and release is drawn out until the firmware must have seen it, and not as a bounce.
const SHORTEST_US = 30_000;
const FEWEST_FRAMES = 2;

class Button {
  #face;
  #holders = new Set();
  #edgesWaiting = 0;
  #isDown = false;
  #changedUs = -Infinity;
  #framesSince = Infinity;

  constructor(face, isItsKey) {
    this.#face = face;
    face.addEventListener("pointerdown", (event) => {
      face.setPointerCapture(event.pointerId);
      this.#hold(event.pointerId, true);
    });
    face.addEventListener("lostpointercapture", (event) => this.#hold(event.pointerId, false));
    face.addEventListener("mousedown", (event) => event.preventDefault()); // it must not take the focus
    addEventListener("keydown", (event) => {
      if (!isForGame(event) || !isItsKey(event)) return;
      event.preventDefault();
      if (!event.repeat) this.#hold(event.code, true);
    });
    addEventListener("keyup", (event) => this.#hold(event.code, false));
    addEventListener("blur", () => {
      for (const holder of this.#holders) this.#hold(holder, false);
    });
  }

  level(atUs) {
    this.#framesSince++;
    if (this.#edgesWaiting && this.#framesSince >= FEWEST_FRAMES && atUs - this.#changedUs >= SHORTEST_US) {
      this.#edgesWaiting--;
      this.#isDown = !this.#isDown;
      this.#changedUs = atUs;
      this.#framesSince = 0;
    }
    return this.#isDown;
  }

  #hold(holder, down) {
    const wasHeld = this.#holders.size > 0;
    if (down) this.#holders.add(holder);
    else this.#holders.delete(holder);
    const isHeld = this.#holders.size > 0;
    if (isHeld !== wasHeld) this.#edgesWaiting++;
    this.#face.classList.toggle("down", isHeld);
  }
}

/** A letter also counts by its place, for layouts without Latin letters and for input methods. */
const isLetter = (event, letter) => event.key.toUpperCase() === letter || event.code === `Key${letter}`;
const isA = (event) => isLetter(event, "A") || [" ", "Enter"].includes(event.key);
const isB = (event) => isLetter(event, "B");

export const isButtonKey = (event) => isA(event) || isB(event);

export class Buttons {
  #both = [new Button(element("button-a"), isA), new Button(element("button-b"), isB)];

  /** Return whether A and B are down in the firmware's next frame, which is at this time on its clock. */
  levels(atUs) {
    return this.#both.map((button) => button.level(atUs));
  }
}
