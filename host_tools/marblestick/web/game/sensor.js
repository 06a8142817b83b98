// A phone's own tilt.
//
// It comes from the angles of `deviceorientation`, which are the same everywhere. The accelerations of
// `devicemotion` have opposite signs on iOS and Android.

import { element, onClick } from "./dom.js";
import { later, tr } from "./language.js";
import { notify } from "./notices.js";
import { handheld, write } from "./page.js";
import { preference } from "./store.js";

const ANSWER_MS = 700; // a sensor that works has given a reading by then
const RADIANS = Math.PI / 180;

const tiltIsOff = preference("tilt-off");

export class Sensor {
  #reading = null;
  #wanted = handheld.matches && !tiltIsOff.get(); // some laptops have a sensor, in the lid
  #permission = null; // the answer, once it has been asked for

  constructor() {
    addEventListener("deviceorientation", (event) => this.#read(event));
    onClick("use-tilt", () => {
      if (this.lean) this.turnOff();
      else this.turnOn();
      tiltIsOff.set(!this.#wanted);
      this.explainSoon();
    });
    this.#show();
  }

  /** The lean in the directions of the device held upright, or null while tilt is off or there is no reading. */
  get lean() {
    return this.#wanted ? this.#reading : null;
  }

  /** Call this or `turnOn` within a tap: only then will iOS ask for the user's permission. */
  start() {
    if (this.#wanted) this.turnOn();
  }

  turnOn() {
    this.#wanted = handheld.matches;
    if (!this.#wanted) return;
    this.#permission = window.DeviceOrientationEvent?.requestPermission?.().catch(() => "denied") ?? "granted";
    this.#show();
  }

  turnOff() {
    this.#wanted = false;
    this.#show();
  }

  /** Say how to steer, once that is known. */
  async explainSoon() {
    const permission = await this.#permission;
    if (this.#wanted && !this.#reading) await new Promise((resolve) => setTimeout(resolve, ANSWER_MS));
    if (this.lean) notify("steering", later("Hold it flat, like a tray, and tilt it."));
    else if (!this.#wanted) notify("steering", later("Drag anywhere to steer."));
    else if (!permission) notify("steering", later("Tap the tilt button to turn it on, or drag anywhere."));
    else if (permission === "denied") notify("steering", later("Tilt was not allowed, so drag anywhere to steer."));
    else notify("steering", later("No tilt sensor answers, so drag anywhere to steer."));
  }

  #read({ beta, gamma }) {
    if (beta === null || gamma === null) return;
    const isFirst = !this.#reading;
    const [pitch, roll] = [beta * RADIANS, gamma * RADIANS];
    this.#reading = {
      right: Math.cos(pitch) * Math.sin(roll),
      down: Math.sin(pitch),
      into: Math.cos(pitch) * Math.cos(roll),
    };
    if (isFirst) this.#show();
  }

  #show() {
    element("use-tilt").setAttribute("aria-pressed", Boolean(this.lean));
    write("tilt-state", () => (this.lean ? tr("Tilt on") : tr("Tilt off")));
  }
}
