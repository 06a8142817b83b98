// Start-up: the level of a link is played, and otherwise the last level is opened.

import { DownloadError } from "./bundles.js";
import { element, onClick } from "./dom.js";
import { ignoreStrayTaps } from "./double_taps.js";
import { listenForKeys } from "./keyboard.js";
import { startLanguage, tr } from "./language.js";
import { listenForList, openLast } from "./list.js";
import { keep } from "./offline.js";
import { listenForStick } from "./on_stick.js";
import { halt, writeAgain } from "./page.js";
import { openPalette, showLook } from "./palette.js";
import { startPlayer } from "./player.js";
import { listenForPointers } from "./pointers.js";
import { listenForSetUp } from "./set_up.js";
import { hasUnsaved } from "./shelf.js";
import { FirmwareError } from "./simulator.js";
import { listenForStarts } from "./starts.js";
import { firmware, startStudio } from "./studio.js";
import { listenForPlay, resumeTrial } from "./trial.js";
import { listenForLinks, playLink } from "./visit.js";
import { canRedo, canUndo, onWork, redo, undo, work } from "./work.js";

export { firmware };

async function start() {
  await startLanguage("editor", element("language"));
  writeAgain();
  if (!isSecureContext) return stop(tr("This page must be opened at an https:// address."));
  if (!globalThis.WebAssembly) return stop(tr("This browser is too old. Try another one."));
  openPalette();
  await startStudio();
  startPlayer();
  listen();
  if (!playLink()) {
    openLast();
    resumeTrial();
  }
  element("starting").hidden = true;
  element("editor").inert = false;
  keep("editor/", firmware.parts);
}

function listen() {
  onWork(() => {
    showLook(work.level.look);
    element("undo").disabled = !canUndo();
    element("redo").disabled = !canRedo();
    element("unsaved").hidden = !hasUnsaved();
  });
  onClick("undo", undo);
  onClick("redo", redo);
  ignoreStrayTaps();
  listenForPointers();
  listenForKeys();
  listenForSetUp();
  listenForList();
  listenForStarts();
  listenForStick();
  listenForPlay();
  listenForLinks();
  // Chrome takes a quick stroke for a fling, and then swallows the tap that follows it.
  for (const id of ["stage", "frame"]) element(id).addEventListener("touchmove", (event) => event.preventDefault());
  addEventListener("beforeunload", (event) => hasUnsaved() && event.preventDefault());
}

function stop(reason) {
  element("starting").hidden = true;
  halt(tr("The editor has stopped"), reason);
}

function fail(error) {
  const isDownload = error instanceof DownloadError;
  stop(isDownload ? tr("It could not be downloaded. Check the connection, then reload.") : error.message);
}

// A mistake in Python must not leave a page that only looks alive.
addEventListener("error", ({ error }) => error instanceof FirmwareError && fail(error));
addEventListener("unhandledrejection", ({ reason }) => reason instanceof FirmwareError && fail(reason));
start().catch(fail);
