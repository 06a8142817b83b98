// The second step. Whichever way results come, they become sources of the class.

import * as camera from "./camera.js";
import * as classes from "./classes.js";
import { droppedFiles, inFolder, readFile } from "./files.js";
import { isEnter, language, later, onLanguage, tr, trN } from "./language.js";
import { element, fillList, inTurn, listOf, onFiles, onSubmit, sentence } from "./page.js";
import { go, here } from "./place.js";
import { ask } from "./python.js";
import { showRegister } from "./register.js";
import { canConnect, copyFromStick } from "./sticks.js";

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

/** `mood` is "good", "same" or "bad". */
function say(mood, headline, lines = []) {
  element("news").className = mood;
  element("headline").textContent = headline;
  fillList("news-lines", lines);
  if (mood) element("news").scrollIntoView({ block: "nearest" });
}

/** Things are added one after another, each to the class that was open when it came. */
async function inOrder(job) {
  const { schoolClass } = here();
  const done = arrivals.then(() => job(schoolClass));
  arrivals = done.catch(() => {});
  await done;
}

/** Each thing is `{name, data}`. The result is what the desk says of them. */
async function add(schoolClass, things, problems = []) {
  const sources = things.map((thing) => ({ id: classes.newId(), language: language(), added: Date.now(), ...thing }));
  const found = await classes.askAbout(schoolClass, "weigh", await classes.read(sources));
  const keeping = sources.filter(({ id }) => found.worthKeeping.includes(id));
  await classes.putSources(schoolClass, keeping);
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

/** What has no file name is named after the time at which it came. */
function fromNow(name, data) {
  return { name: tr(name, { time: new Date().toLocaleTimeString(language(), { hour12: false }) }), data };
}

function addScan(text) {
  return inOrder(async (schoolClass) => {
    const found = await add(schoolClass, [fromNow(later("Scan at {time}"), new TextEncoder().encode(text))]);
    if (!found.hasTrials) {
      say("bad", tr("This QR code holds no results"), [tr("Ask the student to tap Hand in, and show that code.")]);
    }
    camera.beep(element("news").className);
  });
}

/** Text with a problem stays in the box, where the teacher can see the line that is named. */
function addPasted() {
  const text = element("pasted").value;
  if (!text.trim()) return;
  return inOrder(async (schoolClass) => {
    const found = await add(schoolClass, [fromNow(later("Text pasted at {time}"), new TextEncoder().encode(text))]);
    if (!found.problems.length && element("pasted").value === text) element("pasted").value = "";
  });
}

/** `files` is a promise of `[path, file]` pairs. */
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
    await add(schoolClass, [fromNow(later("Stick at {time}"), data)], problems.map(sentence));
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
element("from-stick").addEventListener("click", addStick);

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
