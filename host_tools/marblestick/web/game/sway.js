// The stick on the desk leans the way that it is steered.

import { layout } from "./layout.js";

const DEGREES_PER_G = 30;
const THICKNESS_PERCENT_PER_G = 9; // of the stick's height
const SWAY_MS = 60;
const LATE_FRAME_MS = 25;
const STRAIN_PER_LATE_FRAME = 120; // and each frame in time takes one away
const MOST_STRAIN = 600;

export class Sway {
  #face = document.querySelector(".face");
  #back = document.querySelector(".back");
  #right = 0;
  #down = 0;
  #strain = 0;

  follow(lean, isFlipped, elapsedMs) {
    const sign = isFlipped ? -1 : 1;
    const part = 1 - Math.exp(-elapsedMs / SWAY_MS);
    this.#right += (sign * lean.right - this.#right) * part;
    this.#down += (sign * lean.down - this.#down) * part;
    const [right, down] = [this.#right, this.#down].map((g) => Math.round(g * 1000) / 1000);
    const isLevel = (!right && !down) || layout() !== "desk";
    const turned = `perspective(1800px) rotateY(${right * DEGREES_PER_G}deg) rotateX(${-down * DEGREES_PER_G}deg)`;
    const tilt = this.#keepsUp(elapsedMs) ? turned : "";
    const shift = `translate(${(-right * THICKNESS_PERCENT_PER_G) / 2}%, ${-down * THICKNESS_PERCENT_PER_G}%)`;
    this.#face.style.transform = isLevel ? "" : tilt;
    this.#back.style.transform = isLevel ? "" : `${shift} ${tilt}`;
  }

  /** Perspective is slow without a graphics card. Once frames keep coming late, only the edge shows the tilt. */
  #keepsUp(elapsedMs) {
    if (this.#strain < MOST_STRAIN) {
      this.#strain = Math.max(0, this.#strain + (elapsedMs > LATE_FRAME_MS ? STRAIN_PER_LATE_FRAME : -1));
    }
    return this.#strain < MOST_STRAIN;
  }
}
