// Starts the firmware, and connects it to the page.

import { Buttons } from "./buttons.js";
import { Firmware } from "./firmware.js";
import { askName, refuseCode } from "./join.js";
import { element, halt, handheld, keepAwake, notify, showCrash, someDialogIsOpen } from "./page.js";
import { Results } from "./results.js";
import { Sound } from "./sound.js";
import { Steering } from "./steering.js";
import { FirmwareError } from "./stick.js";
import { Store } from "./store.js";
import { View } from "./view.js";

/** After a longer hitch the game has stood still, as it does on the stick. */
const LONGEST_FRAME_MS = 90;

const view = new View();
const steering = new Steering(view);
const buttons = new Buttons();
const sound = new Sound();

export let firmware;
let store;
let results;
let running = false;
let lastFrameMs = null;

async function start() {
  if (!isSecureContext) throw new Error("This page must be opened at an https:// address.");
  firmware = await Firmware.load();
  const student = await findStudent();
  store = new Store(student);
  await store.claim(yieldToOtherTab);
  results = new Results(firmware, student);
  firmware.boot(store.read(), student);
  running = true;
  element("loading").hidden = true;
  if (handheld.matches) steering.sensor.explainSoon();
  keepAwake();
  requestAnimationFrame(frame);
}

/** Whose Lab trials these are, as {code, name}; null if the link has no class code. */
async function findStudent() {
  const text = new URLSearchParams(location.search).get("code");
  if (text === null) return null;
  const { code, problem } = firmware.ask("check_code", text);
  if (problem) return refuseCode(problem);
  return { code, name: await askName(code, Store.names(code), () => steering.sensor.turnOn()) };
}

function frame(nowMs) {
  if (!running) return;
  requestAnimationFrame(frame);
  if (document.hidden || someDialogIsOpen()) {
    lastFrameMs = null;
    return;
  }
  const elapsedMs = Math.min(nowMs - (lastFrameMs ?? nowMs), LONGEST_FRAME_MS);
  lastFrameMs = nowMs;
  try {
    play(elapsedMs);
  } catch (error) {
    fail(error);
  }
}

function play(elapsedMs) {
  const lean = steering.lean(elapsedMs);
  const before = firmware.status;
  firmware.run(elapsedMs, lean, buttons);
  const { flipped, picture, writes } = firmware.status;
  sound.play(firmware.stick.listen());
  view.pose(lean, Boolean(flipped), elapsedMs);
  if (picture !== before.picture) view.paint(firmware.stick);
  if (writes !== before.writes) save();
}

function save() {
  if (!store.write(firmware.ask("changes"))) {
    notify("This browser is not saving. Results and records last only while this page is open.");
  }
  results.refresh();
}

/** A phone may end a hidden page without another word, so nothing is left waiting. */
function flush(leaving) {
  lastFrameMs = null;
  if (!running) return;
  firmware.ask("flush", leaving);
  save();
}

function yieldToOtherTab() {
  running = false;
  halt("Now playing in another tab", "Only one tab at a time can use the same saves. Reload to play here again.");
}

function fail(error) {
  running = false;
  element("loading").hidden = true;
  if (!(error instanceof FirmwareError)) {
    halt("The game cannot run", error.message);
    return;
  }
  showCrash(error.message);
  if (firmware) view.paint(firmware.stick);
  if (results) save();
}

document.addEventListener("visibilitychange", () => (document.hidden ? flush(false) : keepAwake()));
addEventListener("pagehide", () => flush(true));
// A page that comes back from the history cache may have older saves than the browser has.
addEventListener("pageshow", (event) => event.persisted && location.reload());

start().catch(fail);
