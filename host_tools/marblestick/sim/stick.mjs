// A simulated stick in MicroPython's WebAssembly build, for Node and for browsers.

export const WIDTH = 240;
export const HEIGHT = 135;
export const RATE_HZ = 32000;

const BLOCK_SAMPLES = 256;
const HEAP_BYTES = 8 << 20;
const NO_LIMIT = 1e15;

/** Python raised. The message is its traceback. */
export class FirmwareError extends Error {}

/** The settings are those of `startInterpreter` and of `Stick`. */
export async function startStick({ files, options = {}, ...settings }) {
  return new Stick(await startInterpreter(settings), files, options);
}

/** `loadMicroPython` comes from micropython.mjs. `device` holds the simulator's Python, as {path: Uint8Array}. */
export async function startInterpreter({ loadMicroPython, device, print = console.log }) {
  const python = await loadMicroPython({ heapsize: HEAP_BYTES, pystack: 8192, stdout: print, stderr: print });
  for (const [path, contents] of Object.entries(device)) {
    python.FS.mkdirTree(`/simulated/${path}`.replace(/\/[^/]*$/, ""));
    python.FS.writeFile(`/simulated/${path}`, contents);
  }
  // The modules frozen into this build are not on the ESP32.
  python.runPython("import sys; sys.path.remove('.frozen')");
  return { module: python._module, serve: python.pyimport("simulated.session").serve };
}

export class Stick {
  #module;
  #serve;
  #colours = new Map();

  /**
   * `files` are the stick's, as {path: Uint8Array}. `options` are those of the Python class Stick,
   * `flash_full`, and `entropy`: byte values to mix into `os.urandom`.
   */
  constructor({ module, serve }, files, options) {
    this.#module = module;
    this.#serve = serve;
    const sizes = Object.fromEntries(Object.entries(files).map(([path, data]) => [path, data.length]));
    for (const [path, address] of Object.entries(this.call("start", options, sizes))) {
      this.#module.HEAPU8.set(files[path], address);
    }
  }

  /** Add a file to the stick's flash, at no cost on its clock. */
  put(path, contents) {
    const name = JSON.stringify(path);
    this.exec(`flash.put(${name}, bytearray(${contents.length}))`);
    const [address] = this.call("evaluate", `flash.files[${name}]`).bytes;
    this.#module.HEAPU8.set(contents, address);
  }

  /** Call a method of the Python class Session. */
  call(method, ...parameters) {
    const reply = JSON.parse(this.#serve(JSON.stringify([method, parameters])));
    if ("error" in reply) throw new FirmwareError(reply.error);
    return reply.result;
  }

  exec(source) {
    this.call("execute", source);
  }

  /** The value of a Python expression: bytes as a Uint8Array, anything else through JSON. */
  eval(expression) {
    const { bytes, value } = this.call("evaluate", expression);
    return bytes ? this.#module.HEAPU8.slice(bytes[0], bytes[0] + bytes[1]) : value;
  }

  /** Tilt in g, as the ball should roll with USB on the right, and whether each button is down. */
  control(right, down, buttonA, buttonB) {
    this.call("control", right, down, buttonA, buttonB);
  }

  /**
   * Run frames until a limit is reached or the firmware is over, calling `between` after each batch.
   * `until` is a Python expression. Returns {now_us, reached, over}, where `reached` says that it became true.
   */
  advance({ frames = NO_LIMIT, untilUs = NO_LIMIT, until = "", locked = false }, between = () => {}) {
    for (;;) {
      const state = this.call("advance", frames, untilUs, locked, until);
      between();
      frames -= state.frames;
      if (state.over || frames <= 0 || state.now_us >= untilUs || state.reached) return state;
    }
  }

  /** Draw the glass, with USB on the right, into RGBA bytes. Returns the backlight's level, 0 to 1. */
  paint(rgba) {
    const view = this.call("look");
    const pixels = new Uint32Array(rgba.buffer, rgba.byteOffset, WIDTH * HEIGHT);
    if (!view.visible) {
      pixels.fill(0xff000000);
      return 0;
    }
    const memory = new Uint16Array(this.#module.HEAPU8.buffer, view.memory);
    const colours = this.#colourTable(view.negative, view.bgr);
    const { origin, right, down } = view;
    for (let y = 0, to = 0; y < HEIGHT; y++) {
      for (let x = 0, from = origin + y * down; x < WIDTH; x++, from += right) {
        pixels[to++] = colours[memory[from]];
      }
    }
    return view.backlight;
  }

  /** What the speaker has played since the last call, as an Int16Array at RATE_HZ. */
  listen() {
    const blocks = this.call("listen");
    const samples = new Int16Array(blocks.length * BLOCK_SAMPLES);
    const heap = new DataView(this.#module.HEAPU8.buffer);
    blocks.forEach(([address, gain], block) => {
      for (let index = 0; gain && index < BLOCK_SAMPLES; index++) {
        const sample = Math.round(heap.getInt16(address + 2 * index, true) * gain);
        samples[block * BLOCK_SAMPLES + index] = Math.max(-32768, Math.min(32767, sample));
      }
    });
    return samples;
  }

  /** RGBA for each 16-bit item of the panel's memory, which holds the high byte first. */
  #colourTable(negative, bgr) {
    const key = `${negative} ${bgr}`;
    if (!this.#colours.has(key)) {
      const table = new Uint32Array(65536);
      for (let item = 0; item < table.length; item++) {
        const colour = (((item & 255) << 8) | (item >> 8)) ^ (negative ? 0xffff : 0);
        const high = ((colour >> 11) * 255) / 31;
        const green = (((colour >> 5) & 63) * 255) / 63;
        const low = ((colour & 31) * 255) / 31;
        table[item] = 0xff000000 | (green << 8) | (bgr ? (high << 16) | low : (low << 16) | high);
      }
      this.#colours.set(key, table);
    }
    return this.#colours.get(key);
  }
}
