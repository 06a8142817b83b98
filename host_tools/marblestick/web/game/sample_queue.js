// A queue that carries samples from the page's clock to the sound card's.
//
// They come in uneven lumps, and no two clocks run quite alike. So a small backlog is kept, and held steady
// by playing a little faster or slower: too little to hear, and without dropping or repeating a sample.

const RING_SAMPLES = 1 << 15;
const BACKLOG_SECONDS = 0.06;
const MOST_BACKLOG_SECONDS = 0.2;
const MOST_STRETCH = 0.003; // five cents
const AVERAGING = 0.005; // in each call of `take`, so over about a second
const FADING = 0.01; // in each sample

export class SampleQueue {
  #ring = new Float32Array(RING_SAMPLES);
  #written = 0;
  #position = 0; // of the next sample to play, with a fraction
  #wanted;
  #most;
  #average;
  #filling = true;
  #last = 0;
  #step = 0; // what is left of a jump in the signal, which fades instead of clicking

  constructor(rateHz) {
    this.#wanted = this.#average = BACKLOG_SECONDS * rateHz;
    this.#most = MOST_BACKLOG_SECONDS * rateHz;
  }

  get backlog() {
    return this.#written - this.#position;
  }

  put(samples) {
    for (const sample of samples) this.#ring[this.#written++ % RING_SAMPLES] = sample / 32768;
  }

  take(output) {
    if (this.backlog > (this.#filling ? this.#wanted : this.#most)) {
      this.#position = this.#written - this.#wanted;
      this.#filling = false;
      this.#step = this.#last - this.#sample();
    } else if (!this.#filling && this.backlog < 2 * output.length) {
      this.#filling = true;
      this.#step = this.#last;
    }
    if (!this.#filling) this.#average += (this.backlog - this.#average) * AVERAGING;
    const speed = 1 + MOST_STRETCH * Math.min(1, this.#average / this.#wanted - 1);
    for (let index = 0; index < output.length; index++) {
      this.#step *= 1 - FADING;
      output[index] = this.#last = this.#step + (this.#filling ? 0 : this.#sample());
      if (!this.#filling) this.#position += speed;
    }
  }

  #sample() {
    const whole = Math.floor(this.#position);
    const [before, after] = [this.#ring[whole % RING_SAMPLES], this.#ring[(whole + 1) % RING_SAMPLES]];
    return before + (after - before) * (this.#position - whole);
  }
}
