// The simulated stick, kept in step with real time. bridge.py is the other half.

import { DownloadError, download } from "./bundles.js";
import { glyphsFor } from "./glyphs.js";
import { loadMicroPython } from "./micropython.js";
import NEEDS from "./needs.js";
import { startStick } from "./simulator.js";

/** The stick's speaker runs dry if the firmware has no frame for much longer than this. */
const LONGEST_AUDIBLE_WAIT_US = 26_000;
/** The firmware makes up no more steps than this after a stall. The rest of it passes only on its clock. */
const LONGEST_CATCH_UP_US = 90_000;

const languagePart = (tag) => (tag === "en" ? [] : [`language_${tag.replace("-", "_")}`]);

export class Firmware {
  /** What `Bridge.status` gave after the last frame. */
  status = {};
  /** The bundles that are on the stick. */
  parts = new Set(["simulator", "shared"]);
  #nowUs = 0;
  #dueUs = 0;

  /** Lab always comes too, so that a class code can be checked. */
  static async load(firstMode, language) {
    const parts = [...new Set([...NEEDS.lab, ...NEEDS[firstMode]])];
    const downloads = Promise.all(["simulator", "shared", ...parts].map(download));
    // The game can start without its language, in English.
    const [spoken] = languagePart(language);
    const words = spoken && download(spoken).catch(() => null);
    const [seed] = crypto.getRandomValues(new Uint32Array(1));
    // Lab names its runs by `os.urandom`, and among many students two would share a seed.
    const options = { seed, entropy: [...crypto.getRandomValues(new Uint8Array(32))] };
    const [device, ...files] = await downloads;
    const loadInterpreter = (settings) =>
      loadMicroPython(settings).catch((cause) => Promise.reject(new DownloadError("micropython", { cause })));
    const firmware = new Firmware(
      await startStick({ loadMicroPython: loadInterpreter, device, files: Object.assign({}, ...files), options }),
    );
    for (const part of parts) firmware.parts.add(part);
    if (await words) firmware.#put(spoken, await words);
    for (const mode of ["lab", firstMode]) firmware.ask("allow_mode", mode);
    return firmware;
  }

  constructor(stick) {
    this.stick = stick;
    stick.exec("from bridge import Bridge; bridge = Bridge(stick, flash)");
  }

  /** Call a method of the Python class Bridge. A JSON string is a Python string too, so text stays text. */
  ask(method, ...parameters) {
    return this.stick.eval(`bridge.call(${JSON.stringify(JSON.stringify([method, parameters]))})`);
  }

  /** Start the game. The chips' start-up waits take no real time. */
  boot(savedFiles, student) {
    this.ask("restore", savedFiles);
    this.stick.advance({ until: "game is not None" });
    this.stick.exec("bridge.game = game");
    if (student) this.ask("join", student.code, student.label, glyphsFor(student.label));
    this.#nowUs = this.#dueUs = this.stick.eval("stick.clock.now_us");
    this.stick.listen();
  }

  /**
   * Bring the stick's clock up to date. The firmware takes as many physics steps as are due in each frame,
   * so it need not draw more pictures than the browser can show.
   */
  run(elapsedMs, lean, buttons) {
    this.#dueUs += Math.round(elapsedMs * 1000);
    while (this.#nowUs < this.#dueUs && !this.status.wantedMode) {
      const inOneGo = this.status.quiet || this.#dueUs - this.#nowUs > LONGEST_CATCH_UP_US;
      const atUs = Math.min(this.#dueUs, inOneGo ? Infinity : this.#nowUs + LONGEST_AUDIBLE_WAIT_US);
      this.ask("prepare_frame", atUs, lean, ...buttons.levels(atUs));
      this.#nowUs = this.stick.advance({ frames: 1 }).now_us;
      this.status = this.ask("status");
    }
  }

  /** Download the mode that the firmware waits for. It goes on afterwards, also if that fails. */
  async openWantedMode() {
    const mode = this.status.wantedMode;
    try {
      await this.#add(NEEDS[mode] ?? NEEDS.classic);
      this.ask("allow_mode", mode);
    } finally {
      this.ask("end_wait");
      this.status = { ...this.status, wantedMode: "" };
    }
  }

  addLanguage(tag) {
    return this.#add(languagePart(tag));
  }

  async #add(parts) {
    const missing = parts.filter((part) => !this.parts.has(part));
    await Promise.all(missing.map(async (part) => this.#put(part, await download(part))));
  }

  #put(part, files) {
    for (const [path, contents] of Object.entries(files)) this.stick.put(path, contents);
    this.parts.add(part);
  }
}
