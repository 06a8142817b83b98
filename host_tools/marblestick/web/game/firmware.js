// The simulated stick, kept in step with real time. bridge/ is the other half.

import { DownloadError, download } from "./bundles.js";
import { glyphsFor } from "./glyphs.js";
import { loadMicroPython } from "./micropython.js";
import NEEDS from "./needs.js";
import { startStick } from "./simulator.js";

/** The stick's speaker runs dry if the firmware has no frame for much longer than this. */
const LONGEST_AUDIBLE_WAIT_US = 26_000;
/** The firmware makes up no more steps than this after a stall. The rest of it passes only on its clock. */
const LONGEST_CATCH_UP_US = 90_000;
const LONGEST_DOWNLOAD_MS = 30_000;
const LONGEST_WAIT_FOR_WORDS_MS = 2000;

const isMode = (id) => Object.hasOwn(NEEDS, id);
const languagePart = (tag) => (tag === "en" ? [] : [`language_${tag.replace("-", "_")}`]);

export class Firmware {
  /** What `Bridge.status` gave last. */
  status = {};
  /** The bundles that are on the stick. */
  parts = new Set(["simulator", "shared"]);
  #nowUs = 0;
  #dueUs = 0;

  /** Start the interpreter with these modes. Classic and Lab always come: one to fall back on, one to check a code. */
  static async load(language, ...wantedModes) {
    const modes = ["classic", "lab", ...wantedModes.filter(isMode)];
    const parts = [...new Set(modes.flatMap((mode) => NEEDS[mode]))];
    const downloads = Promise.all(["simulator", "shared", ...parts].map((part) => download(part)));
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
    const inTime = await Promise.race([words, new Promise((give) => setTimeout(give, LONGEST_WAIT_FOR_WORDS_MS))]);
    if (inTime) firmware.#put(spoken, inTime);
    for (const mode of modes) firmware.ask("modes.allow", mode);
    return firmware;
  }

  constructor(stick) {
    this.stick = stick;
    stick.exec("from bridge import Bridge; bridge = Bridge(stick, flash)");
  }

  /** Call a method of the Python object with this name. A JSON string is a Python string too, so text stays text. */
  call(name, method, values) {
    return this.stick.eval(`${name}.call(${JSON.stringify(JSON.stringify([method, values]))})`);
  }

  /** Call a method of the Python class Bridge. */
  ask(method, ...values) {
    return this.call("bridge", method, values);
  }

  /** Do what `ask` does, for a call that may change `status`. No frame may be due for a while after a save. */
  tell(...request) {
    this.ask(...request);
    this.status = this.ask("status");
  }

  /** Start the game. The chips' start-up waits take no real time. */
  boot(savedFiles, student) {
    this.ask("restore", savedFiles);
    this.stick.advance({ until: "game is not None" });
    this.stick.exec("bridge.begin(game)");
    if (student) this.ask("classroom.join", student, glyphsFor(student.label));
    this.#nowUs = this.#dueUs = this.stick.eval("stick.clock.now_us");
    this.stick.listen();
  }

  /**
   * Bring the stick's clock up to date. The firmware takes as many physics steps as are due in each frame,
   * so it need not draw more pictures than the browser can show.
   */
  run(elapsedMs, lean, buttons) {
    this.#dueUs += Math.round(elapsedMs * 1000);
    while (this.#nowUs < this.#dueUs) {
      const inOneGo = this.status.quiet || this.#dueUs - this.#nowUs > LONGEST_CATCH_UP_US;
      const atUs = Math.min(this.#dueUs, inOneGo ? Infinity : this.#nowUs + LONGEST_AUDIBLE_WAIT_US);
      this.ask("prepare_frame", atUs, lean, ...buttons.levels(atUs));
      this.#nowUs = this.stick.advance({ frames: 1 }).now_us;
      this.status = this.ask("status");
    }
  }

  /** Download a mode that the firmware waits for, and open it. The game goes on meanwhile, and if that fails. */
  async openWantedMode(mode) {
    try {
      await this.addMode(mode);
    } finally {
      this.tell("modes.end_wait", mode);
    }
  }

  async addMode(mode) {
    await this.#add(NEEDS[mode]);
    this.ask("modes.allow", mode);
  }

  addLanguage(tag) {
    return this.#add(languagePart(tag));
  }

  async #add(parts) {
    const missing = parts.filter((part) => !this.parts.has(part));
    const signal = AbortSignal.timeout(LONGEST_DOWNLOAD_MS);
    await Promise.all(missing.map(async (part) => this.#put(part, await download(part, signal))));
  }

  #put(part, files) {
    for (const [path, contents] of Object.entries(files)) this.stick.put(path, contents);
    this.parts.add(part);
  }
}
