// The second step. Whichever way results come, the desk keeps only their trials.

import * as camera from "./camera.js";
import * as classes from "./classes.js";
import { element, onClick, onFiles, onSubmit } from "./dom.js";
import { droppedFiles, inFolder, readFile } from "./files.js";
import { isEnter, language, later, onLanguage, tr, trN } from "./language.js";
import { fillList, inTurn, listOf, sentence } from "./page.js";
import { go, here } from "./place.js";
import { ask } from "./python.js";
import { showRegister } from "./register.js";
import { canConnect } from "./stick.js";
import { copyFromStick } from "./sticks.js";

const MOST_NAMES_SHOWN = 3;

let shownId = null;
let arrivals = Promise.resolve();

export const leave = camera.stop;

export function show(schoolClass) {
  if (shownId !== schoolClass.id) {
    camera.stop();
    say("", "");
    element("pasted").value = "";
    element("collect").dataset.waiting = "";
  }
  shownId = schoolClass.id;
  return update();
}

const update = inTurn(async () => {
  const { schoolClass } = here();
  if (!schoolClass) return;
  showRegister(schoolClass, await classes.askAbout(schoolClass, "register"));
  delete element("collect").dataset.waiting;
});

/** Tell the teacher what has just come. `mood` is "good", "same" or "bad". */
function say(mood, headline, lines = []) {
  element("news").className = mood;
  element("headline").textContent = headline;
  fillList("news-lines", lines);
  if (mood) element("news").scrollIntoView({ block: "nearest" });
}

/** Run the jobs one after another, each on the class that was open when it came. */
async function inOrder(job) {
  const { schoolClass } = here();
  const done = arrivals.then(() => job(schoolClass));
  arrivals = done.catch(() => {});
  await done;
}

/** Add things, each `{name, data}`, and return what the desk says of them. */
async function add(schoolClass, things, problems = []) {
  const now = { language: language(), added: Date.now() };
  const offered = things.map((thing) => ({ id: classes.newId(), ...now, ...thing }));
  const found = await classes.askAbout(schoolClass, "weigh", offered);
  if (!schoolClass.isBorrowed) await classes.putSources(schoolClass, found.sources);
  else await classes.putClass(found.schoolClass, found.sources);
  const lines = [...problems, ...found.problems];
  if (found.new.length) say("good", named(found.new), lines);
  else if (found.again.length) say("same", tr("Already here: {names}", { names: named(found.again) }), lines);
  else say("bad", found.hasTrials ? tr("Not counted in this class") : tr("No results were found"), lines);
  return found;
}

function named(labels) {
  const count = labels.length;
  return count > MOST_NAMES_SHOWN ? trN("{count} student", "{count} students", count, { count }) : listOf(labels);
}

/** Return a scan, a text or a stick's trials as a thing to add, with the time of day in its name. */
function timeStamped(name, data) {
  return { name: tr(name, { time: new Date().toLocaleTimeString(language(), { hour12: false }) }), data };
}

function addScan(text) {
  return inOrder(async (schoolClass) => {
    const found = await add(schoolClass, [timeStamped(later("Scan at {time}"), new TextEncoder().encode(text))]);
    if (!found.hasTrials) {
      say("bad", tr("This QR code holds no results"), [tr("Ask the student to tap Hand in, and show that code.")]);
    }
    camera.beep(element("news").className);
  });
}

/** Add the text in the box. It stays there if a note names one of its lines. */
function addPasted() {
  const text = element("pasted").value;
  if (!text.trim()) return;
  return inOrder(async (schoolClass) => {
    const found = await add(schoolClass, [timeStamped(later("Text pasted at {time}"), new TextEncoder().encode(text))]);
    if (!found.hasFaults && element("pasted").value === text) element("pasted").value = "";
  });
}

/** Add files. `files` is a promise of `[path, file]` pairs. */
function addFiles(files) {
  return inOrder(async (schoolClass) => {
    say("same", tr("Reading…"));
    const [things, problems] = [[], []];
    for (const [name, file] of await files) {
      try {
        things.push({ name, data: await readFile(file) });
      } catch {
        problems.push(tr("{file} could not be opened: download it, and try again", { file: name }));
      }
    }
    await add(schoolClass, things, problems);
  });
}

async function addStick() {
  const { schoolClass } = here();
  const { problem, files, unsaved } = await copyFromStick(() => say("same", tr("Reading…")));
  if (problem) return say("bad", tr("Nothing was copied"), [problem]);
  await inOrder(async () => {
    const { data, problems } = await ask("from_stick", files, unsaved);
    await add(schoolClass, [timeStamped(later("Stick at {time}"), data)], problems.map(sentence));
  });
}

camera.connect({
  onStart: () => say("", ""),
  onText: addScan,
  onProblem: (problem) => say("bad", tr("The camera is not available"), [problem]),
});
onLanguage(() => say("", ""));
onSubmit("paste", addPasted);
element("pasted").addEventListener("keydown", (event) => {
  if (!isEnter(event) || event.shiftKey) return;
  event.preventDefault();
  addPasted();
});
onFiles("files", (files) => addFiles(files.map((file) => [file.name, file])));
onFiles("folder", (files) => addFiles(inFolder(files)));
element("from-stick").hidden = !canConnect;
onClick("from-stick", addStick);

// A screenshot of QR codes can be pasted. A spreadsheet's cells come as text and as a picture: the text counts.
addEventListener("paste", (event) => {
  const { clipboardData } = event;
  const isText = event.target.id === "pasted" && clipboardData.getData("text/plain");
  if (here().step !== "collect" || isText || !clipboardData.files.length) return;
  event.preventDefault();
  addFiles([...clipboardData.files].map((file) => [file.name, file]));
});

// A file that is dropped anywhere is added. The browser would otherwise leave the page to show it.
addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  const { schoolClass } = here();
  if (!schoolClass) return;
  go(schoolClass, "collect");
  addFiles(droppedFiles(event.dataTransfer));
});
