// Start-up, and the loop that connects the firmware to the page.

import { DownloadError } from "./bundles.js";
import { Buttons } from "./buttons.js";
import { Firmware } from "./firmware.js";
import { findStudent } from "./join.js";
import { language, onLanguage, startLanguage, tr } from "./language.js";
import { link } from "./link.js";
import { keep } from "./offline.js";
import {
  chooseLayout,
  element,
  halt,
  handheld,
  keepAwake,
  notify,
  showCrash,
  showWaysOut,
  someDialogIsOpen,
  writeAgain,
} from "./page.js";
import { listenForPresses } from "./presses.js";
import { FirmwareError } from "./simulator.js";
import { Sound } from "./sound.js";
import { Steering } from "./steering.js";
import { NO_STORE, Store } from "./store.js";
import { StudentPanel } from "./student.js";
import { View } from "./view.js";

/** A longer gap between two frames means that the computer was asleep. It does not count as time. */
const LONGEST_STALL_MS = 10_000;
const UNTIL_REPLACED_MS = 600_000;

const isClassLink = link.codes.length > 0;
const view = new View();
const steering = new Steering(view);
const buttons = new Buttons();
const sound = new Sound();

export let firmware;
let store;
let panel;
let running = false;
let lastFrameMs = null;

async function start() {
  chooseLayout(isClassLink);
  showWaysOut(isClassLink);
  await startLanguage("game", element("language"));
  writeAgain();
  if (!isSecureContext) return stop(tr("This page must be opened at an https:// address."));
  if (!(globalThis.WebAssembly && navigator.locks)) return stop(tr("This browser is too old. Try another one."));
  firmware = await Firmware.load(isClassLink ? "lab" : "classic", language());
  keep(firmware.parts);
  const student = await findStudent(firmware, () => steering.sensor.start());
  store = link.isTrialRun ? NO_STORE : new Store(student);
  await store.claim(yieldToOtherTab);
  panel = new StudentPanel(firmware, student, flush);
  firmware.boot(store.read(), student);
  await speakPageLanguage();
  onLanguage(() => speakPageLanguage().catch(fail));
  listenForPresses(view, (...request) => isPlaying() && guarded(() => firmware.ask(...request)));
  running = true;
  element("loading").hidden = true;
  if (handheld.matches) steering.sensor.explainSoon();
  keepAwake();
  requestAnimationFrame(frame);
}

const isPlaying = () => running && !document.hidden && !someDialogIsOpen() && !firmware.status.wantedMode;

function frame(nowMs) {
  if (!running) return;
  requestAnimationFrame(frame);
  const elapsedMs = nowMs - (lastFrameMs ?? nowMs);
  lastFrameMs = isPlaying() ? nowMs : null;
  if (isPlaying() && elapsedMs <= LONGEST_STALL_MS) guarded(() => play(elapsedMs));
}

function play(elapsedMs) {
  const before = firmware.status;
  const lean = steering.lean(elapsedMs, before.lab?.rolling);
  firmware.run(elapsedMs, lean, buttons);
  const now = firmware.status;
  sound.play(firmware.stick.listen());
  view.pose(lean, Boolean(now.flipped), elapsedMs);
  if (now.picture !== before.picture) view.paint(firmware.stick);
  if (now.writes !== before.writes) save();
  if (!now.lab !== !before.lab) chooseLayout(isClassLink || Boolean(now.lab));
  if (before.language && now.language !== before.language) followGameLanguage(now.language);
  if (now.wantedMode) openWantedMode().catch(fail);
  panel.showProgress(now.lab, before.lab);
}

async function openWantedMode() {
  notify(tr("Downloading…"), UNTIL_REPLACED_MS);
  if (await hasDownloaded(firmware.openWantedMode())) notify("");
}

async function speakPageLanguage() {
  if (await hasDownloaded(firmware.addLanguage(language()))) firmware.ask("set_language", language());
}

/** The stick's Settings can change the language too. */
function followGameLanguage(tag) {
  if (tag === language()) return;
  element("language").value = tag;
  element("language").dispatchEvent(new Event("change"));
}

async function hasDownloaded(download) {
  try {
    await download;
  } catch (error) {
    if (!(error instanceof DownloadError)) throw error;
    notify(tr("That could not be downloaded. Check the connection, or reload the page."));
    return false;
  }
  keep(firmware.parts);
  return true;
}

function save() {
  panel.showSaved(store.write(firmware.ask("changes")));
}

/** Store all that waits to be saved, since a phone may end a hidden page without warning. */
function flush(leaving) {
  lastFrameMs = null;
  if (!running) return;
  firmware.ask("flush", leaving);
  save();
}

function yieldToOtherTab() {
  running = false;
  halt(
    tr("Now playing in another tab"),
    tr("Only one tab at a time can use the same saves. Reload to play here again."),
  );
}

function guarded(action) {
  try {
    action();
  } catch (error) {
    fail(error);
  }
}

function stop(reason) {
  element("loading").hidden = true;
  halt(tr("The game cannot run"), reason);
}

function fail(error) {
  running = false;
  if (error instanceof DownloadError) return stop(tr("It could not be downloaded. Check the connection, then reload."));
  if (!(error instanceof FirmwareError)) return stop(error.message);
  element("loading").hidden = true;
  showCrash(error.message);
  if (firmware) view.paint(firmware.stick);
  if (panel) save();
}

document.addEventListener("visibilitychange", () => (document.hidden ? flush(false) : keepAwake()));
addEventListener("pagehide", () => flush(true));
// A page that comes back from the history cache may have older saves than the browser has.
addEventListener("pageshow", (event) => event.persisted && location.reload());

start().catch(fail);
