// Who has handed in: the grid of seats, what was left out, and what was added.

import * as classes from "./classes.js";
import { tr, trN } from "./language.js";
import { button, confirmed, element, fillList, listOf, make } from "./page.js";

const MOST_LINES = 200;

export function showRegister(schoolClass, { students, trials, missing, leftOut, remarks, names }) {
  const { seats } = schoolClass;
  const count = seats ? seats - missing.length : students.length;
  element("count").textContent = seats
    ? tr("{count} of {seats} have handed in", { count, seats })
    : trN("{count} student has handed in", "{count} students have handed in", count, { count });
  Object.assign(element("progress"), { hidden: !seats, max: seats || 1, value: count });
  element("no-size").hidden = Boolean(seats);
  element("missing").textContent = count && missing.length ? tr("Missing: {seats}", { seats: listOf(missing) }) : "";

  const tiles = [
    ...missing.map((seat) => [seat, make("li", { className: "missing" }, make("b", {}, String(seat)))]),
    ...students.map((student) => [student.seat || Number.MAX_VALUE, tile(student, trials)]),
  ];
  element("seats").replaceChildren(...tiles.sort(([a], [b]) => a - b).map(([, made]) => made));

  const taken = students.map(({ seat }) => seat).filter(Boolean);
  const twice = [...new Set(taken.filter((seat, index) => taken.indexOf(seat) < index))];
  const shared = tr("These seats have more than one run, and each run is counted: {seats}", { seats: listOf(twice) });
  showNotes("left-out", leftOut);
  showNotes("remarks", twice.length ? [shared, ...remarks] : remarks);
  showSources(schoolClass, names);
}

function tile({ seat, name, group, finished, isComplete }, trials) {
  return make(
    "li",
    { className: isComplete ? "complete" : "begun", title: [name, group].filter(Boolean).join(" · ") },
    make("b", {}, seat && String(seat)),
    make("small", {}, trials ? `${finished}/${trials}` : String(finished)),
    make("bdi", {}, name),
  );
}

function showNotes(id, lines) {
  const count = lines.length - MOST_LINES;
  element(id).parentElement.hidden = !lines.length;
  fillList(id, count > 0 ? [...lines.slice(0, MOST_LINES), tr("and {count} more", { count })] : lines);
}

function showSources(schoolClass, names) {
  const rows = classes.sourcesOf(schoolClass).map((source) =>
    make(
      "li",
      { className: "row" },
      make("span", {}, source.name, make("small", {}, listOf(names[source.id] ?? []))),
      button(tr("Remove"), () => remove(schoolClass, source)),
    ),
  );
  element("sources").parentElement.hidden = !rows.length;
  element("sources").replaceChildren(...rows.reverse());
}

async function remove(schoolClass, source) {
  const [question, reason] = [tr("Remove {name}?", source), tr("Its results are taken out of this class.")];
  if (await confirmed(question, reason, tr("Remove"))) await classes.removeSource(schoolClass, source);
}
