// The page's jobs. They carry what the recipe gives them, in the order that `marblestick flash` keeps.

import { holdsFilesystem, holdsGame, markerFor, nameFor, readBackup, unfinishedIn } from "./backups.js";
import { language, later } from "./language.js";
import { isSame, Loader } from "./loader.js";
import { recipe } from "./recipe.js";
import { toBytes } from "./repl.js";
import { choosePort, download, modeOf, StickProblem, through, withRunningStick } from "./stick.js";
import * as view from "./view.js";

const FIND_AGAIN = {
  unplugged: later("The stick has left USB. Plug it in again, and this goes on from where it was."),
  "not-in-download-mode": later("Hold the power button for about 2 seconds, until the green LED blinks."),
  "download-mode": later("The stick is now in download mode, and has a new name in the browser's list."),
  restarted: later("The stick has restarted, and has a new name in the browser's list."),
  "still-in-download-mode": later("The stick has not started yet. Click the power button once, and wait a moment."),
};

const withStick = (use, port) => withRunningStick(use, port, { unsaved: recipe.unsaved });

export async function install() {
  let port = await choosePort();
  if (modeOf(port) === "micropython") {
    const outcome = await withStick(updateIfItHasTheGame, port).catch(unlessSilent);
    if (outcome) return;
    port = await findAgain(outcome === false ? "download-mode" : "not-in-download-mode");
  }
  if (await withLoader(port, installWithoutErasing)) return installed();
  port = await findAgain("restarted").catch(leftHalfWay);
  while (modeOf(port) !== "micropython") port = await findAgain("still-in-download-mode").catch(leftHalfWay);
  await withStick(async (stick) => update(stick, await stick.call("survey"), recipe.image), port);
}

/** Check that the game runs. This needs its own click: a restarted stick is a new device to the browser. */
export async function checkStart() {
  const port = await choosePort().catch(() => {
    throw new StickProblem("not-running");
  });
  view.progress(later("One moment…"));
  await new Promise((resolve) => setTimeout(resolve, recipe.startingMs));
  const lastWords = await withRunningStick((stick) => stick.repl.lastWords, port, { keepsMemory: true });
  if (!lastWords.includes(recipe.signOfRunning)) throw new StickProblem("not-started");
  view.finish(later("The game has started. It now starts once more, for you to play."));
}

export async function eraseAndInstall() {
  const warning = later("This erases everything on the stick: its times, medals, Lab trials and all other files.");
  await view.ask(warning, { yes: later("Erase my saves and install"), isDangerous: true });
  await withLoader(await portInDownloadMode(), async (loader) => {
    const wanted = await wholeInstall();
    await backUpAndWrite(loader, await read(loader, wanted), wanted, later("Installing…"));
  });
  installed();
}

export async function restore() {
  const { flash, mac } = await askForBackup();
  if (!mac) view.note(later("This file has been renamed, so it cannot be checked for damage."));
  const warning = later("The backup will replace everything on the stick, including its saves.");
  await view.ask(warning, { yes: later("Replace everything"), isDangerous: true });
  await withLoader(await portInDownloadMode(), async (loader) => {
    if (mac && mac !== loader.mac) {
      const question = later("This backup is of another stick. Copy it to this one, with its saves?");
      await view.ask(question, { yes: later("Copy it"), isDangerous: true });
    }
    await backUpAndWrite(loader, await read(loader, flash), flash, later("Putting the backup back…"));
  });
  view.finish(
    mac
      ? later("The backup is back on the stick, and verified. If the screen stays dark, click the power button.")
      : later(
          "The file is on the stick. If the screen stays dark, click the power button, or put another backup back.",
        ),
  );
}

async function askForBackup() {
  let request = later("Choose the backup to put back.");
  for (;;) {
    const backup = await readBackup(await view.askForFile(request));
    if (backup) return backup;
    request = later("That file is not a whole, unchanged backup of a stick: choose another.");
  }
}

export async function examine() {
  const lines = await withStick(async (stick) => {
    if (!(await stick.call("survey")).has_game) throw new StickProblem("not-running");
    view.progress(later("Testing for a few seconds: listen for a tone, and press A and B."));
    const printed = await stick.repl.exec(recipe.examine, 20000);
    await stick.repl.exec(recipe.report);
    return stick.call("report_on", [printed]);
  });
  view.finish(later("Here is the report. It holds no names or saves, so it can go into a bug report."));
  view.showReport([`Marblestick ${recipe.version}, ${navigator.userAgent}`, "", ...lines].join("\n"));
}

function installed() {
  view.finish(
    later("Installed and verified. A maze appears in a few seconds. If the screen stays dark, click the power button."),
    { offersCheck: true },
  );
}

/** Return false if the stick needs a full install. It then restarts in download mode. */
async function updateIfItHasTheGame(stick) {
  const found = await stick.call("survey");
  if (found.has_game && found.loads_game) {
    await update(stick, found, null);
    return true;
  }
  stick.farewell = "bootloader";
  return false;
}

/** Throw the error, unless download mode can still help: the stick is silent, or its files are damaged. */
function unlessSilent(error) {
  if (!["not-running", "failed"].includes(error.kind)) throw error;
}

function leftHalfWay(error) {
  throw error.kind === "stopped" ? new StickProblem("stopped-half-way") : error;
}

/** Send the files that the stick asks for. It swaps them in only when all have arrived. */
async function update(stick, found, image) {
  if (found.is_newer) throw new StickProblem("newer");
  const offer = { ...recipe.offer, first_language: language() };
  if (offer.replaces.some((thing) => found.things.includes(thing))) {
    const question = later(
      "This site comes with its own mazes, levels or tune. Should they replace those on the stick?",
    );
    if (!(await view.ask(question, { yes: later("Replace them"), no: later("Keep mine") }))) offer.replaces = [];
  }
  const onProgress = view.progress(later("Sending the game…"));
  try {
    const needed = await stick.call("begin_update", [offer, found.stamp, image]);
    const digests = Object.fromEntries(offer.files);
    const files = await Promise.all(needed.map(async (path) => [path, await download(`game/${digests[path]}.bin`)]));
    files.sort(([, one], [, other]) => one.length - other.length); // the stick's mount then changes less
    const total = files.reduce((sum, [, contents]) => sum + contents.length, 1);
    let sent = 0;
    for (const [path, contents] of files) {
      await stick.write(recipe.incoming + path, contents, (count) => {
        sent += count;
        onProgress(sent / total);
      });
    }
    tell(await stick.callAndWait("finish_update"));
  } catch (error) {
    if (error.kind !== "failed") throw error;
    await stick.call("discard_update");
    throw error.detail.endsWith(recipe.noRoom) ? new StickProblem("no-room") : error;
  }
}

function tell(summary) {
  const updated = later("The game is updated, and your saves are kept. The stick restarts by itself.");
  view.finish(summary.has_changed ? updated : later("The stick is up to date."), { offersCheck: true });
  const moved = Object.values(summary.set_aside).sort().join(", ");
  if (moved) view.note(later("These files were in the game's way, and have moved: {files}"), { files: moved });
  if (summary.keeps_own_main) {
    view.note(later("Your own main.py stays as it is. This line starts the game from it: {line}"), {
      line: recipe.startLine,
    });
  }
}

/** Return false if the stick has files. Only MicroPython is then written, and the game must follow over the REPL. */
async function installWithoutErasing(loader) {
  const whole = await wholeInstall();
  const flash = await read(loader, whole);
  const unfinished = await unfinishedIn(flash);
  const hasFiles = !unfinished?.hasLostFiles && holdsFilesystem(flash);
  if (unfinished?.hasLostFiles) {
    const warning = later(
      "An earlier attempt did not finish. If the stick had saves, cancel and put this backup back first: {name}",
    );
    await view.ask(warning, { yes: later("Install with no saves"), fields: unfinished });
  } else if (!hasFiles && holdsGame(flash)) {
    throw new StickProblem("files-elsewhere");
  }
  const wanted = hasFiles ? whole.subarray(0, recipe.filesystemStart) : whole;
  await backUpAndWrite(loader, flash, wanted, later("Installing…"));
  return !hasFiles;
}

/** Return what `marblestick image` writes, for the page's language. */
async function wholeInstall() {
  view.progress(later("Downloading…"));
  const flash = await through(new DecompressionStream("deflate"), await download("flash.zlib"));
  const changes = JSON.parse(new TextDecoder().decode(await download(`sectors-${language()}.json`)));
  for (const [start, sector] of changes) flash.set(toBytes(atob(sector)), start);
  return flash;
}

function read(loader, similar) {
  const label = later("Backing up the stick. This can take some minutes: keep this tab open.");
  return loader.readAll(similar, view.progress(label));
}

async function backUpAndWrite(loader, before, wanted, label) {
  // An attempt that did not finish has made the backup already.
  const marker = (await unfinishedIn(before))?.marker ?? (await backUp(loader.mac, before));
  await loader.write(wanted, before, marker, view.progress(label));
}

/** Have the owner save the backup, and read it back from their computer. Return the marker that names it. */
async function backUp(mac, before) {
  const name = await nameFor(mac, before);
  let request = later(
    "Save the backup, and then choose the saved file so that it can be checked. It can hold Wi-Fi passwords, so do not post it.",
  );
  for (;;) {
    const file = await view.askForFile(request, new File([before], name));
    if (file.size === before.length && isSame(new Uint8Array(await file.arrayBuffer()), before)) break;
    request = later("That file is not this stick's backup. Save the backup again, and choose the new file.");
  }
  view.note(later("Keep the backup {name}. It can put back all that the stick held."), { name });
  return markerFor(name, before);
}

async function portInDownloadMode() {
  const port = await choosePort();
  if (modeOf(port) !== "micropython") return port;
  const leave = (stick) => Object.assign(stick, { farewell: "bootloader" });
  const hasLeft = await withStick(leave, port).catch(unlessSilent);
  return findAgain(hasLeft ? "download-mode" : "not-in-download-mode");
}

async function withLoader(port, use) {
  const inDownloadMode = async (found) =>
    modeOf(found) === "download" ? found : inDownloadMode(await findAgain("not-in-download-mode"));
  const loader = new Loader(await inDownloadMode(port), async (why) => inDownloadMode(await findAgain(why)));
  try {
    view.progress(later("Checking the board…"));
    await loader.connect();
    return await use(loader);
  } catch (error) {
    if (loader.isHalfWritten) leftHalfWay(error);
    throw error;
  } finally {
    await loader.close();
  }
}

/** Ask the owner to choose the stick again. Each change of mode makes it a new USB device. */
async function findAgain(why) {
  const resume = view.remember();
  let port = null;
  while (!port) {
    await view.ask(FIND_AGAIN[why], {
      yes: later("Choose the stick again"),
      showsButton: why === "not-in-download-mode",
    });
    port = await choosePort().catch(() => null);
  }
  resume();
  return port;
}
