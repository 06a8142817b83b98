// Who has handed in: the grid of seats, what was left out, and what was added.

import * as classes from "./classes.js";
import { button, element, make, onClick } from "./dom.js";
import { tr, trN } from "./language.js";
import { save, savedState } from "./library.js";
import { confirmed, fillList, listOf, sentence } from "./page.js";
import { here } from "./place.js";

const MOST_LINES = 200;

export function showRegister(schoolClass, { students, trials, missing, doubles, leftOut, remarks, names }) {
  const { seats } = schoolClass;
  const count = seats ? seats - missing.length : students.length;
  element("count").textContent = seats
    ? tr("{count} of {seats} have handed in", { count, seats })
    : trN("{count} student has handed in", "{count} students have handed in", count, { count });
  Object.assign(element("progress"), { hidden: !seats, max: seats || 1, value: count });
  element("no-size").hidden = Boolean(seats);
  element("missing").textContent = count && missing.length ? tr("Missing: {seats}", { seats: listOf(missing) }) : "";
  element("saving").hidden = !classes.sourcesOf(schoolClass).length;
  element("saved-state").textContent = savedState(schoolClass);
  element("save-class").hidden = classes.isSaved(schoolClass);

  const tiles = [
    ...missing.map((seat) => [seat, make("li", { className: "missing" }, make("b", {}, String(seat)))]),
    ...students.map((student) => [student.seat || Number.MAX_VALUE, tile(schoolClass, student, trials)]),
  ];
  element("seats").replaceChildren(...tiles.sort(([a], [b]) => a - b).map(([, made]) => made));

  const questions = doubles.map((same) =>
    tr("Are these one student: {names}? Each run is counted. Tap a run to remove it.", { names: listOf(same) }),
  );
  showNotes("left-out", leftOut, (note) => leftOutRow(schoolClass, note));
  showNotes("remarks", [...questions, ...remarks], (line) => line);
  showSources(schoolClass, names);
}

function tile(schoolClass, student, trials) {
  const { seat, name, group, finished, isComplete } = student;
  const parts = [
    make("b", {}, seat && String(seat)),
    make("small", {}, trials ? `${finished}/${trials}` : String(finished)),
    make("bdi", {}, name),
  ];
  const onclick = () => removeRun(schoolClass, student);
  const title = [name, group].filter(Boolean).join(" · ");
  const className = isComplete ? "complete" : "begun";
  return make("li", { className }, make("button", { type: "button", title, onclick }, ...parts));
}

async function removeRun(schoolClass, { run, label, finished, sources }) {
  const question = tr("Remove this run of {name}?", { name: label });
  const reason = tr("Finished trials: {count}. It came in: {sources}", { count: finished, sources: listOf(sources) });
  if (await confirmed(question, reason, tr("Remove"))) await classes.takeOut(schoolClass, run);
}

function leftOutRow(schoolClass, { text, key, home, mark }) {
  const countHere = () => classes.putClass({ ...schoolClass, otherMarks: [...schoolClass.otherMarks, mark] });
  return make(
    "div",
    { className: "row" },
    make("span", {}, sentence(text)),
    home && button(tr("Move it there"), () => classes.takeOut(schoolClass, key, classes.find(home))),
    mark && button(tr("Count that link here"), countHere),
    key && button(tr("Remove"), () => removeNote(schoolClass, text, key)),
  );
}

async function removeNote(schoolClass, text, key) {
  if (await confirmed(tr("Remove this from the class?"), sentence(text), tr("Remove")))
    await classes.takeOut(schoolClass, key);
}

function showNotes(id, notes, line) {
  const count = notes.length - MOST_LINES;
  const lines = notes.slice(0, MOST_LINES).map(line);
  element(id).parentElement.hidden = !notes.length;
  fillList(id, count > 0 ? [...lines, tr("and {count} more", { count })] : lines);
}

function showSources(schoolClass, names) {
  const rows = classes.sourcesOf(schoolClass).map((source) => {
    const faults = tr("Parts that could not be read: {count}", { count: source.faults });
    const about = [
      make("small", {}, listOf(names[source.id] ?? [])),
      source.faults && make("small", { className: "problem" }, faults),
    ];
    const removal = button(tr("Remove"), () => removeSource(schoolClass, source));
    return make("li", { className: "row" }, make("span", {}, source.name, ...about), removal);
  });
  element("sources").parentElement.hidden = !rows.length;
  element("sources").replaceChildren(...rows.reverse());
}

async function removeSource(schoolClass, source) {
  const [question, reason] = [tr("Remove {name}?", source), tr("Its results are taken out of this class.")];
  if (await confirmed(question, reason, tr("Remove"))) await classes.removeSource(schoolClass, source);
}

onClick("save-class", () => save(here().schoolClass));
