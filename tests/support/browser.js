// A script that runs before the page's own scripts. Tests pass the time themselves, so a slow machine changes nothing.

const FRAME_MS = 1000 / 60;
let nowMs = 0;
let waiting = [];

window.afterNextFrame = requestAnimationFrame.bind(window);
window.requestAnimationFrame = (callback) => waiting.push(callback);

// The same mazes in every run. All that asks for a single number is the simulator's seed.
const getRandomValues = crypto.getRandomValues.bind(crypto);
crypto.getRandomValues = (numbers) => (numbers.length === 1 ? numbers.fill(1) : getRandomValues(numbers));

// An animation ends at once. Painting it in real time would cost more than most tests.
addEventListener("animationstart", ({ target }) => {
  for (const animation of target.getAnimations()) animation.finish();
});

// The speaker is set up but stays paused, unless the test collects its sound in `heard`.
window.AudioContext = class extends AudioContext {
  constructor(options) {
    super(options);
    if (!window.heard) this.suspend();
  }

  resume() {
    return window.heard ? super.resume() : Promise.resolve();
  }
};

window.pageModule = (name) => import(new URL(`${name}.js`, document.querySelector("script[type=module]").src));
window.gameStick = async () => (await window.pageModule("main")).firmware.stick;

window.passTime = (durationMs, frameMs = FRAME_MS) => {
  for (let frames = Math.round(durationMs / frameMs); frames > 0; frames--) {
    nowMs += frameMs;
    const callbacks = waiting;
    waiting = [];
    for (const callback of callbacks) callback(nowMs);
  }
};

/** A simulated player, who looks ten times a second and has only the page's own inputs. */
window.rollToGoal = async (kind, mostMs = 120_000) => {
  const stick = await window.gameStick();
  const key = (name, down) => dispatchEvent(new KeyboardEvent(down ? "keydown" : "keyup", { key: name, code: name }));
  const inputs = {
    keys(right, down) {
      key("ArrowLeft", right < -0.1);
      key("ArrowRight", right > 0.1);
      key("ArrowUp", down < -0.1);
      key("ArrowDown", down > 0.1);
    },
    /** With the top of the phone to the left. */
    tilt: (right, down) =>
      dispatchEvent(new DeviceOrientationEvent("deviceorientation", { beta: 57 * right, gamma: -57 * down })),
  };
  for (let looks = 0; looks < mostMs / 100 && !stick.eval("steered.finished"); looks++) {
    inputs[kind](...stick.eval("pilot.lean(steered.ball)").map((lean) => lean / 1024));
    window.passTime(100, 50);
  }
  inputs[kind](0, 0);
  return stick.eval("steered.finished");
};
