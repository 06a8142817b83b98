// Serves one simulated stick at a time to the Python class Simulator: a line of JSON in, a line of JSON out.

import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { FirmwareError, RATE_HZ, Stick, startInterpreter } from "./stick.mjs";

const KEPT_SAMPLES = 300 * RATE_HZ;

// The interpreter keeps its state in globals, so a finaliser left by one stick would act on the next.
globalThis.FinalizationRegistry = class {
  register() {}
};

const { loadMicroPython } = await import(pathToFileURL(process.argv[2]));

const files = Object.create(null);
let interpreter;
let freshMemory;
let stick;
let printed = [];
let heard = [];
let heardSamples = 0;

const decoded = (files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [path, Buffer.from(text, "base64")]));

/** Sound waits here, so that the interpreter's heap does not grow with it. */
function record() {
  heard.push(stick.listen());
  heardSamples += heard.at(-1).length;
  while (heardSamples > KEPT_SAMPLES) heardSamples -= heard.shift().length;
}

const operations = {
  async load(device) {
    const print = (line) => printed.push(`${line}\n`);
    interpreter = await startInterpreter({ loadMicroPython, device: decoded(device), print });
    freshMemory = interpreter.module.HEAPU8.slice();
  },
  /** Between calls, the interpreter's whole state is its memory, and the line that it has begun to print. */
  start(paths, changed, options) {
    const { module } = interpreter;
    module.HEAPU8.fill(0, freshMemory.length).set(freshMemory);
    module._stdoutBuffer = [];
    module._stderrBuffer = [];
    heard = [];
    heardSamples = 0;
    Object.assign(files, decoded(changed));
    stick = new Stick(interpreter, Object.fromEntries(paths.map((path) => [path, files[path]])), options);
  },
  call: (...parameters) => stick.call(...parameters),
  eval: (expression) => stick.eval(expression),
  advance: (limits) => stick.advance(limits, record),
  record,
  /** A file that is still as it was sent is null. */
  files() {
    const read = ([path, [address, size]]) => {
      const contents = Buffer.from(interpreter.module.HEAPU8.buffer, address, size);
      return [path, files[path]?.equals(contents) ? null : contents.toString("base64")];
    };
    return Object.fromEntries(Object.entries(stick.call("find_files")).map(read));
  },
  audio() {
    record();
    const sound = Buffer.concat(heard.map((samples) => new Uint8Array(samples.buffer)));
    heard = [];
    heardSamples = 0;
    return sound;
  },
};

async function answer([operation, ...parameters]) {
  try {
    const value = await operations[operation](...parameters);
    return value instanceof Uint8Array ? { bytes: Buffer.from(value).toString("base64") } : { value };
  } catch (error) {
    return error instanceof FirmwareError ? { error: error.message } : { error: error.stack, broken: true };
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  const reply = await answer(JSON.parse(line));
  process.stdout.write(`${JSON.stringify({ ...reply, printed: printed.join("") })}\n`);
  printed = [];
}
