// Playing a level in the game itself, with the game's own steering and sound.

import { keepAwake } from "./awake.js";
import { Buttons } from "./buttons.js";
import { element } from "./dom.js";
import { isRunning, startFrames, stopFrames } from "./frames.js";
import { glyphsFor } from "./glyphs.js";
import { language, onLanguage, tr } from "./language.js";
import { notify } from "./notices.js";
import { handheld } from "./page.js";
import { listenForPresses } from "./presses.js";
import { Sound } from "./sound.js";
import { Steering } from "./steering.js";
import { Store } from "./store.js";
import { ask, firmware } from "./studio.js";
import { View } from "./view.js";

const view = new View();
const steering = new Steering(view);
const buttons = new Buttons();
const sound = new Sound();

let onFinish = null;
let wins = 0;
let hasExplained = false;

/** Start the game with the player's settings. Nothing that is played here touches their records. */
export function startPlayer() {
  firmware.boot({}, null);
  firmware.stick.exec("desk.take_over(game)");
  ask("follow_settings", new Store().read());
  listenForPresses(view, (name, ...values) => name === "tap" && isRunning() && firmware.ask(name, ...values));
  onLanguage(speakPageLanguage);
  firmware.ask("set_language", language());
}

/** Play against a ghost, or null. `listener` gets what `Studio.result` gives, after each finish. */
export function play(level, ghost, listener) {
  [onFinish, wins] = [listener, 0];
  ask("play", level, ghost, glyphsFor(level.name));
  element("level-name").textContent = level.name;
  element("editor").hidden = true;
  element("frame").hidden = false;
  document.activeElement.blur();
  startFrames(run);
  run(1);
  if (hasExplained) return;
  hasExplained = true;
  keepAwake();
  if (navigator.userActivation?.isActive) steering.sensor.start();
  if (handheld.matches) steering.sensor.explainSoon();
  else notify("steering", tr("The arrow keys roll the ball."));
}

export function stop() {
  stopFrames();
  element("frame").hidden = true;
  element("editor").hidden = false;
}

async function speakPageLanguage() {
  await firmware.addLanguage(language()).catch(() => {}); // The game then speaks English.
  firmware.ask("set_language", language());
}

function run(elapsedMs) {
  const before = firmware.status;
  firmware.run(elapsedMs, steering.lean(elapsedMs, false), buttons);
  sound.play(firmware.stick.listen());
  if (firmware.status.picture === before.picture) return;
  view.paint(firmware.stick);
  const result = ask("result");
  if (!result || result.wins === wins) return;
  wins = result.wins;
  onFinish(result);
}
