// The simulated speaker's sound. Browsers allow it only after a key press or a tap.

import { RATE_HZ } from "./simulator.js";

export class Sound {
  #context = null;
  #port = null;

  constructor() {
    for (const gesture of ["keydown", "mousedown", "touchend"]) addEventListener(gesture, () => this.#start());
  }

  play(samples) {
    if (samples.length && this.#context?.state === "running") this.#port?.postMessage(samples, [samples.buffer]);
  }

  async #start() {
    if (this.#context) {
      this.#context.resume(); // a phone suspends it for a call, or behind another app
      return;
    }
    this.#context = new AudioContext({ sampleRate: RATE_HZ });
    await this.#context.audioWorklet.addModule(new URL("./speaker.js", import.meta.url));
    const speaker = new AudioWorkletNode(this.#context, "speaker", { numberOfInputs: 0, outputChannelCount: [1] });
    speaker.connect(this.#context.destination);
    this.#port = speaker.port;
  }
}
