// Serves one simulated stick at a time to the Python class Simulator: a line of JSON in, a line of JSON out.

import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { FirmwareError, RATE_HZ, startStick } from "./stick.mjs";

const KEPT_SAMPLES = 300 * RATE_HZ;

// The interpreter keeps its state in globals, so a finaliser left by one stick would act on the next.
globalThis.FinalizationRegistry = class {
  register() {}
};

const { loadMicroPython } = await import(pathToFileURL(process.argv[2]));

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
  async start(device, files, options) {
    heard = [];
    heardSamples = 0;
    const print = (line) => printed.push(`${line}\n`);
    stick = await startStick({ loadMicroPython, device: decoded(device), files: decoded(files), options, print });
  },
  call: (...parameters) => stick.call(...parameters),
  eval: (expression) => stick.eval(expression),
  advance: (limits) => stick.advance(limits, record),
  record,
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
    return { error: error instanceof FirmwareError ? error.message : error.stack };
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  const reply = await answer(JSON.parse(line));
  process.stdout.write(`${JSON.stringify({ ...reply, printed: printed.join("") })}\n`);
  printed = [];
}
