// The simulated stick, kept in step with real time. bridge.py is the other half.

import { download } from "./bundles.js";
import { loadMicroPython } from "./micropython.js";
import { startStick } from "./stick.js";

/** The stick's speaker runs dry if the firmware has no frame for much longer than this. */
const LONGEST_AUDIBLE_WAIT_US = 26_000;

export class Firmware {
  /** As of the last frame: {flipped, quiet, picture, writes}. */
  status = {};
  #nowUs = 0;
  #dueUs = 0;

  static async load() {
    const parts = ["simulator", "shared", "classic", "journey", "lab", "screensaver", "settings"];
    const [device, ...rest] = await Promise.all(parts.map(download));
    const files = Object.assign({}, ...rest);
    const [seed] = crypto.getRandomValues(new Uint32Array(1));
    // Lab names its runs by `os.urandom`, and among many students two would share a seed.
    const options = { seed, entropy: [...crypto.getRandomValues(new Uint8Array(32))] };
    return new Firmware(await startStick({ loadMicroPython, device, files, options }));
  }

  constructor(stick) {
    this.stick = stick;
    stick.exec("from bridge import Bridge; bridge = Bridge(stick, flash)");
  }

  /** Call a method of the Python class Bridge. A JSON string is a Python string too, so text stays text. */
  ask(method, ...parameters) {
    return this.stick.eval(`bridge.call(${JSON.stringify(JSON.stringify([method, parameters]))})`);
  }

  /** The chips' start-up waits take no real time. */
  boot(savedFiles, student) {
    this.ask("restore", savedFiles);
    this.#nowUs = this.#dueUs = this.stick.advance({ untilGame: true }).now_us;
    this.stick.exec("bridge.game = game");
    if (student) this.ask("join", student.code, student.name);
    this.stick.listen();
  }

  /**
   * Bring the stick's clock up to date. The firmware takes as many physics steps as are due in each frame,
   * so it need not draw more pictures than the browser can show.
   */
  run(elapsedMs, lean, buttons) {
    this.#dueUs += Math.round(elapsedMs * 1000);
    while (this.#nowUs < this.#dueUs) {
      const atUs = Math.min(this.#dueUs, this.status.quiet ? Infinity : this.#nowUs + LONGEST_AUDIBLE_WAIT_US);
      this.ask("prepare_frame", atUs, lean, ...buttons.levels(atUs));
      this.#nowUs = this.stick.advance({ frames: 1 }).now_us;
      this.status = this.ask("status");
    }
  }
}
