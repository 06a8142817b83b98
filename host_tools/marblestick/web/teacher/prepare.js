// The first step: the teacher designs a class, and then gives out its link.

import { SITE } from "./address.js";
import * as classes from "./classes.js";
import { element, onClick, onSubmit } from "./dom.js";
import FACTS from "./facts.js";
import { tr } from "./language.js";
import { inTurn, print, putOnPaper, sentence, showingProblem } from "./page.js";
import { go, here } from "./place.js";
import { copy, showLinks, showPlan } from "./plan.js";
import { project } from "./projector.js";
import { ask, Problem } from "./python.js";

const NO_DETAILS = { title: "", names: ["", ""], seats: 0, form: "" };

const form = element("lesson");
const field = (name) => form.elements[name];
const takenCodes = () => classes.all().map(({ code }) => code);
let mazeNumber = 0; // of a new class
let chosenTrials = 0; // 0 until the teacher picks a number
let filled = { id: null }; // the class's id and details, as they were last put in the fields
let shown = null; // what the desk says of the class on the page

export function show(schoolClass) {
  element("prepare").className = schoolClass ? "made" : "draft";
  if (filled.id !== schoolClass?.id) {
    filled = {};
    element("details-problem").textContent = "";
    element("maze").open = !schoolClass; // her screen may be on the projector by now
    element("prepare").dataset.waiting = "";
    chosenTrials = 0;
    pickMaze();
  }
  fill(schoolClass ?? NO_DETAILS);
  element("form-help").textContent = tr(
    "Give your form one text question. Make a pre-filled link with {word} as the answer, and paste it here. Hand in then opens the form with the results filled in. Students who type the projector’s short address show their QR code, or paste their results into the form.",
    { word: FACTS.formWord },
  );
  if (!schoolClass) fitFields(field("design").value);
  return update();
}

function pickMaze() {
  [mazeNumber] = crypto.getRandomValues(new Uint16Array(1));
}

/** Write only the details that have changed, since the teacher may be typing in another field. */
function fill({ id, title, names, seats, form }) {
  const values = { title, a: names[0], b: names[1], seats: String(seats || ""), form };
  for (const [name, value] of Object.entries(values)) if (filled[name] !== value) field(name).value = value;
  filled = { id, ...values };
}

/** Show only the fields that this design has. */
function fitFields(design) {
  for (const part of form.querySelectorAll("[data-designs]")) {
    part.hidden = !part.dataset.designs.split(" ").includes(design);
  }
  const fewest = FACTS.fewestTrials[design];
  const counts = Array.from({ length: FACTS.mostTrials - fewest + 1 }, (_, index) => fewest + index);
  field("trials").replaceChildren(...counts.map((count) => new Option(count)));
  field("trials").value = Math.max(fewest, chosenTrials || FACTS.usualTrials[design]);
}

function draft() {
  const [size, algorithm] = field("maze-kind").value.split(" ");
  const [design, trials] = [field("design").value, Number(field("trials").value)];
  const options = { design, trials, size: Number(size), algorithm, fog: field("fog").checked };
  return ask("new_class", mazeNumber, options, takenCodes());
}

/** Return the desk's answer for this class with what the teacher has typed, and show any problem with that. */
async function withTyped(schoolClass) {
  const [title, a, b, seats, form] = ["title", "a", "b", "seats", "form"].map((name) => field(name).value);
  const found = await ask("with_details", schoolClass, { title, names: [a, b], seats, form });
  element("details-problem").textContent = sentence(found.problem);
  return found;
}

const update = inTurn(() =>
  showingProblem("lesson-problem", async () => {
    const schoolClass = here().schoolClass ?? (await withTyped(await draft())).schoolClass;
    const found = await ask("describe", schoolClass, SITE.href);
    if (schoolClass.id !== here().schoolClass?.id) return; // she has turned to another class meanwhile
    shown = found;
    if (schoolClass.id) fitFields(shown.design);
    showPlan(shown);
    showLinks(schoolClass, shown);
    if (here().step === "prepare") putOnPaper(shown.worksheet);
    delete element("prepare").dataset.waiting;
  }),
);

/** Store the class in one of the desk's answers, and turn to it. */
async function create({ schoolClass, problem }) {
  if (problem) throw new Problem(problem);
  const made = { ...schoolClass, id: classes.newId(), made: Date.now() };
  go(made);
  await classes.putClass(made);
}

/** Store what was typed for a class that is made. Its design is fixed, since students may have its code. */
const storeDetails = inTurn(async () => {
  const schoolClass = classes.find(filled.id);
  const isChanged = ([name, value]) => name !== "id" && field(name).value !== value;
  if (!schoolClass) return;
  if (!Object.entries(filled).some(isChanged)) return element("details-problem").replaceChildren();
  const found = await withTyped(schoolClass);
  await classes.putClass(found.schoolClass);
  if (found.problem) element("details-problem").scrollIntoView({ block: "nearest" });
});

const submit = inTurn(async () => {
  if (here().schoolClass) return storeDetails();
  await showingProblem("details-problem", async () => create(await withTyped(await draft())));
  element("details-problem").scrollIntoView({ block: "nearest" });
});

/** Store what is being typed first: on an iPad, a tap on a button does not end the typing. */
const onClickAfterTyping = (id, use) => onClick(id, () => storeDetails().then(use));

/** Make the class that the desk gives for a dialog's fields. A second tap finds the dialog closed. */
function onDialog(id, askDesk) {
  const makeClass = async () => {
    if (!element(id).open) return;
    await create(await askDesk());
    element(id).close();
    element(`${id}-form`).reset();
  };
  onSubmit(
    `${id}-form`,
    inTurn(() => showingProblem(`${id}-problem`, makeClass)),
  );
  onClick(`${id}-back`, () => element(id).close());
}

onSubmit("lesson", submit);
form.addEventListener("change", ({ target }) => {
  if (target.name === "trials") chosenTrials = Number(target.value);
  if (here().schoolClass) storeDetails();
  else show();
});
onDialog("known", async () => withTyped(await ask("class_from_code", element("known-code").value, takenCodes())));
onDialog("twin", () => {
  const typed = { title: element("twin-title").value, seats: element("twin-seats").value };
  return ask("class_in_same_maze", here().schoolClass, typed, takenCodes());
});
onClick("another-maze", () => {
  pickMaze();
  update();
});
onClick("have-code", () => element("known").showModal());
onClick("link", () => element("link").select());
onClickAfterTyping("same-maze", () => element("twin").showModal());
onClickAfterTyping("project", () => {
  const { title, seats, names } = here().schoolClass;
  project(title, shown, seats, names.some(Boolean) ? shown.groups : []);
});
onClickAfterTyping("copy-link", () => copy(shown.link));
onClickAfterTyping("print-worksheet", () => print(shown.worksheet));
onClickAfterTyping("print-key", () => print(shown.key));
