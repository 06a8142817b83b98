// Start-up, and the loop that connects the firmware to the page.

import { keepAwake } from "./awake.js";
import { DownloadError } from "./bundles.js";
import { Buttons } from "./buttons.js";
import { element, onClick } from "./dom.js";
import { keepEveryMode, listModes, openDoor, showMode } from "./door.js";
import { Firmware } from "./firmware.js";
import { isPlaying, isRunning, startFrames, stopFrames } from "./frames.js";
import { findStudent } from "./join.js";
import { language, later, onLanguage, startLanguage, tr } from "./language.js";
import { link } from "./link.js";
import { notify } from "./notices.js";
import { keep } from "./offline.js";
import { halt, handheld, showCrash, writeAgain } from "./page.js";
import { listenForPresses } from "./presses.js";
import { FirmwareError } from "./simulator.js";
import { Sound } from "./sound.js";
import { Steering } from "./steering.js";
import { NO_STORE, Store } from "./store.js";
import { StudentPanel } from "./student.js";
import { Sway } from "./sway.js";
import { View } from "./view.js";

const view = new View();
const sway = new Sway();
const steering = new Steering(view);
const buttons = new Buttons();
const sound = new Sound();

export let firmware;
let store;
let panel;
/** The firmware's status as the page last showed it. */
let followed = {};

async function start() {
  openDoor();
  await startLanguage("game", element("language"));
  writeAgain();
  if (!isSecureContext) return stop(tr("This page must be opened at an https:// address."));
  if (!(globalThis.WebAssembly && navigator.locks)) return stop(tr("This browser is too old. Try another one."));
  firmware = await Firmware.load(language(), link.isForClass ? "lab" : link.mode);
  keepAwake();
  if (link.isForClass) keep("", firmware.parts);
  const student = await findStudent(firmware, () => steering.sensor.start());
  store = link.isTrialRun ? NO_STORE : new Store(student);
  await store.claim(yieldToOtherTab);
  panel = new StudentPanel(firmware, student, flush);
  firmware.boot(store.read(), student);
  await openFirstMode();
  listen();
  startFrames((elapsedMs) => guarded(() => play(elapsedMs)));
  element("loading").hidden = true;
  if (handheld.matches) steering.sensor.explainSoon();
  if (!link.isForClass) await downloadTheRest();
}

/** Open the mode of the link, or else the one that the stick starts in. Settings and the 3D maze only cover that. */
async function openFirstMode() {
  const named = link.isForClass ? "" : link.mode;
  const linked = firmware.ask("modes.listed").find(({ id }) => id === named);
  const { wantedMode } = firmware.ask("status");
  if (wantedMode && !linked?.isPlayed) await hasDownloaded(firmware.openWantedMode(wantedMode));
  if (linked) firmware.ask("modes.open", linked.id);
  else if (named) notify("link", later("This link names a mode that is not here. Choose one from the row."));
  showModes();
  speakPageLanguage().catch(fail);
}

function listen() {
  onLanguage(() => speakPageLanguage().catch(fail));
  listenForPresses(view, tell);
  onClick("menu", () => tell("modes.toggle_menu"));
  onClick("back-to-lab", () => tell("modes.open", "lab"));
}

/** Get every mode for offline use, and the screensaver for when the game is left alone. Nobody waits for these. */
async function downloadTheRest() {
  await firmware.addMode("idle").catch(() => {});
  keepEveryMode();
}

/** Call a method of the Python class Bridge, unless the game is paused. */
const tell = (...request) => isPlaying() && guarded(() => firmware.tell(...request));

function showModes() {
  if (!link.isForClass) listModes(firmware.ask("modes.listed"), (id) => tell("modes.open", id));
}

function play(elapsedMs) {
  const before = followed;
  const lean = steering.lean(elapsedMs, before.lab?.rolling);
  firmware.run(elapsedMs, lean, buttons);
  const now = firmware.status;
  sound.play(firmware.stick.listen());
  sway.follow(lean, now.flipped, elapsedMs);
  if (now === before) return; // No frame was due.
  followed = now;
  if (now.flipped !== before.flipped) view.flip(Boolean(now.flipped));
  if (now.picture !== before.picture) view.paint(firmware.stick);
  if (now.writes !== before.writes || now.lab?.waiting !== before.lab?.waiting) save();
  if (now.mode !== before.mode && !link.isForClass) showMode(now.mode, before.mode);
  if (before.language && now.language !== before.language) followGameLanguage(now.language);
  if (now.wantedMode !== before.wantedMode) waitFor(now.wantedMode).catch(fail);
  panel.showProgress(now.lab, before.lab);
}

async function waitFor(mode) {
  notify("download", mode && later("Downloading…"), Infinity);
  if (mode) await hasDownloaded(firmware.openWantedMode(mode));
}

async function speakPageLanguage() {
  if (!(await hasDownloaded(firmware.addLanguage(language())))) return;
  firmware.ask("set_language", language());
  showModes();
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
    notify("failure", later("That could not be downloaded. Check the connection, or reload the page."));
    return false;
  }
  if (link.isForClass) keep("", firmware.parts);
  return true;
}

/** Store the firmware's files, but not its note of a trial whose ball has yet to set off. */
function save() {
  if (firmware.ask("classroom.progress")?.waiting) return;
  panel.showSaved(store.write(firmware.ask("changes")));
}

/** Store all that waits to be saved, since a phone may end a hidden page without warning. */
function flush(leaving) {
  if (!isRunning()) return;
  firmware.ask("flush", leaving);
  save();
}

function yieldToOtherTab() {
  stopFrames();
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
  stopFrames();
  if (error instanceof DownloadError) return stop(tr("It could not be downloaded. Check the connection, then reload."));
  if (!(error instanceof FirmwareError)) return stop(error.message);
  element("loading").hidden = true;
  showCrash(error.message);
  if (firmware) view.paint(firmware.stick);
  if (panel) save();
}

document.addEventListener("visibilitychange", () => document.hidden && flush(false));
addEventListener("pagehide", () => flush(true));
// A page that comes back from the history cache may have older saves than the browser has.
addEventListener("pageshow", (event) => event.persisted && location.reload());

start().catch(fail);
