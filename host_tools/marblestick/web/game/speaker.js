// The part of the sound that runs on the browser's audio thread.

import { SampleQueue } from "./sample_queue.js";

const { AudioWorkletProcessor, registerProcessor, sampleRate } = globalThis;

registerProcessor(
  "speaker",
  class extends AudioWorkletProcessor {
    #queue = new SampleQueue(sampleRate);

    constructor() {
      super();
      this.port.onmessage = (message) => this.#queue.put(message.data);
    }

    process(_inputs, [[output]]) {
      this.#queue.take(output);
      return true;
    }
  },
);
