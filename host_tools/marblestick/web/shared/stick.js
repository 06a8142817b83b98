// The files of a running stick. What runs there is agent.txt, which `marblestick flash`
// sends too: a page that imports this module serves `marblestick.stick.agent.program()` under that name.

import { Repl, StickProblem, toBytes, toText } from "./repl.js";

export { StickProblem };
// Chrome for Android has Web Serial, but lists only Bluetooth ports.
export const canConnect = "serial" in navigator && !navigator.userAgent.includes("Android");

const ESPRESSIF = 0x303a;
const MODES = new Map([
  [0x1001, "download"],
  [0x0009, "download"],
  [0x4001, "micropython"],
]);
const PART_SIZE = 32768; // as in the agent
const MOVING_MS = 120000;

/** Show the browser's list of ports. That works only just after a click. */
export async function choosePort() {
  if (!canConnect) throw new StickProblem("no-serial");
  return navigator.serial.requestPort({ filters: [{ usbVendorId: ESPRESSIF }] }).catch(() => {
    throw new StickProblem("cancelled");
  });
}

/** Return what is running, by the port's USB ID: "download", "micropython" or "other". */
export const modeOf = (port) => MODES.get(port.getInfo().usbProductId) ?? "other";

/** Stop the game, let `use` work on the stick, and restart the stick whatever happens. */
export async function withRunningStick(use, chosenPort, options) {
  const port = chosenPort ?? (await choosePort());
  if (modeOf(port) !== "micropython") throw new StickProblem("not-running");
  const program = await download("agent.txt");
  const stick = new Stick(await Repl.open(port, options));
  try {
    await stick.repl.exec(new TextDecoder().decode(program));
    return await use(stick);
  } finally {
    await stick.repl.close(stick.farewell);
  }
}

/** Return one of the page's own files. */
export async function download(name) {
  try {
    const response = await fetch(new URL(name, import.meta.url));
    if (response.ok) return new Uint8Array(await response.arrayBuffer());
  } catch {}
  throw new StickProblem("offline");
}

export async function digest(bytes) {
  return toHex(new Uint8Array(await crypto.subtle.digest("SHA-256", bytes), 0, 8));
}

export const toHex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

/** Pass `bytes` through a compression or decompression stream. */
export async function through(stream, bytes) {
  return new Uint8Array(await new Response(new Blob([bytes]).stream().pipeThrough(stream)).arrayBuffer());
}

class Stick {
  farewell = "reset";

  constructor(repl) {
    this.repl = repl;
  }

  /** Call one of the agent's functions. A JSON string is also a Python string. */
  async call(name, values = [], silenceMs = undefined) {
    const request = JSON.stringify(JSON.stringify([name, ...values]));
    const printed = await this.repl.exec(`answer(${request})`, silenceMs);
    try {
      return JSON.parse(printed)[0];
    } catch {
      throw new StickProblem("garbled");
    }
  }

  /** Call a function that prints nothing while it moves files. */
  callAndWait(name, values = []) {
    return this.call(name, values, MOVING_MS);
  }

  /** Return the size of each file under `folder`, by its path. */
  list(folder = "") {
    return this.call("sizes", [folder]);
  }

  async read(path) {
    let contents = "";
    for (let isLast = false; !isLast; ) {
      const [text, expected, last] = await this.call("read_part", [path, contents.length]);
      const part = atob(text);
      if ((await digest(toBytes(part))) !== expected) throw new StickProblem("garbled");
      contents += part;
      isLast = last;
    }
    return toBytes(contents);
  }

  /** Return the contents of each file under `folder`, by its path. */
  async readFolder(folder, onProgress = () => {}) {
    const paths = Object.keys(await this.list(folder)).sort();
    const files = {};
    for (const [index, path] of paths.entries()) {
      files[path] = await this.read(path);
      onProgress(index + 1, paths.length);
    }
    return files;
  }

  /** Write a file and check it. `advance` is told of each run of bytes that has been sent. */
  async write(path, contents, advance = () => {}) {
    let stored = null;
    for (let start = 0; stored === null; start += PART_SIZE) {
      const part = contents.subarray(start, start + PART_SIZE);
      const packed = btoa(toText(await through(new CompressionStream("deflate"), part)));
      stored = await this.call("write_part", [path, packed, !start, start + PART_SIZE >= contents.length]);
      advance(part.length);
    }
    if (stored !== (await digest(contents))) throw new StickProblem("garbled");
  }

  /** Move files, each `[from, to]`, where a `to` of null removes one. A pulled cable cannot stop this. */
  rearrange(moves) {
    return this.callAndWait("rearrange", [moves]);
  }
}
