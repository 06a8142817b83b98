// The install page's start. It runs one job at a time, and says what to do when one fails.

import * as jobs from "./jobs.js";
import { later, startLanguage } from "./language.js";
import { canConnect } from "./stick.js";
import { STICK_PROBLEMS } from "./stick_problems.js";
import * as view from "./view.js";

const PROBLEMS = {
  ...STICK_PROBLEMS,
  cancelled: later(
    "No stick was chosen. If the list was empty, try another cable, or hold the power button until the green LED blinks. On a phone or tablet, change to a computer.",
  ),
  stopped: later("Cancelled, and the stick is unchanged. If its screen is dark, click the power button."),
  "stopped-half-way": later(
    "Cancelled half way. Nothing is lost, but the stick may not start until you try again and finish.",
  ),
  "no-loader": later(
    "This page's loader did not start on the stick. Nothing is lost. Try again; if it repeats, use make flash, which can do without that loader.",
  ),
  "not-started": later(
    "MicroPython runs, but the game did not start. Click Test the stick, and put its report in a bug report.",
  ),
  "wrong-board": later("This board is not a StickS3, so it was left as it is: unplug it and choose the stick."),
  locked: later("This board is locked by secure boot or encryption, so it cannot run the game: use another stick."),
  "another-stick": later("Another stick has taken this one's place: start again for each of them."),
  newer: later("This stick has a newer Marblestick than this site, so it was left as it is: use a newer site."),
  "no-room": later("The files on the stick leave no room for the game: remove some of them, and try again."),
  "files-elsewhere": later(
    "This stick has saves in a place from which this page cannot move them. Update it while the game runs, or use make flash. If you do not want them, use Erase and install.",
  ),
  failed: later("Something went wrong: try again, and put the text below in a bug report if it repeats."),
};
const JOBS = {
  install: jobs.install,
  check: jobs.checkStart,
  restore: jobs.restore,
  examine: jobs.examine,
  erase: jobs.eraseAndInstall,
};

async function run(job) {
  const stay = (event) => event.preventDefault();
  addEventListener("beforeunload", stay);
  view.begin();
  try {
    await job();
  } catch (error) {
    const detail = error.kind ? error.detail : String(error);
    const options = { detail, showsButton: error.kind === "cancelled", offersCheck: job === jobs.checkStart };
    const hasOwnButton = [jobs.install, jobs.checkStart].includes(job);
    view.fail(PROBLEMS[error.kind] ?? PROBLEMS.failed, { ...options, retry: hasOwnButton ? null : () => run(job) });
  }
  removeEventListener("beforeunload", stay);
}

await startLanguage("install", document.getElementById("language"));
if (canConnect) {
  for (const [id, job] of Object.entries(JOBS)) document.getElementById(id).onclick = () => run(job);
  for (const id of ["install", "others"]) document.getElementById(id).disabled = false;
} else {
  view.fail(PROBLEMS["no-serial"]);
}
