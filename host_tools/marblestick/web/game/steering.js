// The choice among the arrow keys, a drag and the tilt sensor.
//
// A lean is {kind, right, down}: in g, the way that the ball should roll in the picture. `kind` is one of
// Lab's names for inputs.

import { Drag } from "./drag.js";
import { Keys } from "./keys.js";
import { handheld } from "./page.js";
import { Sensor } from "./sensor.js";
import { turned } from "./view.js";

export class Steering {
  #view;
  #keys = new Keys();
  #drag = new Drag();
  #lastKind = handheld.matches ? "touch" : "keys";
  #hasTakenOver = false;
  sensor = new Sensor();

  constructor(view) {
    this.#view = view;
  }

  /** Once a finger has steered in a trial, the sensor stays out of it, so that a pause is not a tilt. */
  lean(elapsedMs, isInTrial) {
    const { screenAngle, turn } = this.#view.orientation();
    const keys = this.#keys.lean(elapsedMs);
    this.#hasTakenOver = isInTrial && (this.#hasTakenOver || this.#drag.lean !== null);
    if (this.#keys.anyDown) {
      this.#lastKind = "keys";
      if (this.sensor.lean) this.sensor.turnOff(); // A tablet with a keyboard is on a stand.
    }
    if (this.#drag.lean) {
      this.#lastKind = "touch";
      return { kind: "touch", ...turned(this.#drag.lean, turn) };
    }
    if (this.sensor.lean && !this.#hasTakenOver) {
      return { kind: "tilt", ...turned(this.sensor.lean, screenAngle + turn) };
    }
    return { kind: this.#lastKind, ...keys };
  }
}
