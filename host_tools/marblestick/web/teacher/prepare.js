// The first step: the teacher designs a class, and then gives out its link.

import * as classes from "./classes.js";
import { facts } from "./facts.js";
import { language, tr, trN } from "./language.js";
import { button, element, inTurn, make, notify, onSubmit, putOnPaper, showingProblem } from "./page.js";
import { go, here } from "./place.js";
import { project, qrCode } from "./projector.js";
import { ask, Problem } from "./python.js";

const SITE = new URL("../..", import.meta.url);
const NO_DETAILS = { title: "", names: ["", ""], seats: 0, form: "" };

const form = element("lesson");
const field = (name) => form.elements[name];
let mazeNumber = 0; // of a new class
let filled = { id: null }; // the class's id and details, as they were last put in the fields
let saving = null; // a promise that the details have been stored and shown
let shown = null; // what the desk says of the class on the page

export function show(schoolClass) {
  element("prepare").className = schoolClass ? "made" : "draft";
  if (filled.id !== schoolClass?.id) {
    filled = {};
    element("details-problem").textContent = "";
    element("maze").open = !schoolClass; // her screen may be on the projector by now
    element("prepare").dataset.waiting = "";
    pickMaze();
  }
  fill(schoolClass ?? NO_DETAILS);
  element("form-help").textContent = tr(
    "Give your form one text question. Make a pre-filled link with {word} as the answer, and paste it here. Hand in then opens the form with the results filled in.",
    { word: facts.formWord },
  );
  if (!schoolClass) fitFields(field("design").value);
  return update();
}

function pickMaze() {
  [mazeNumber] = crypto.getRandomValues(new Uint16Array(1));
}

/** Only what has changed is written, since the teacher may be typing in another field. */
function fill({ id, title, names, seats, form }) {
  const values = { title, a: names[0], b: names[1], seats: seats || "", form };
  for (const [name, value] of Object.entries(values)) if (filled[name] !== value) field(name).value = value;
  filled = { id, ...values };
}

/** Only the fields that this design has are shown. */
function fitFields(design) {
  for (const part of form.querySelectorAll("[data-designs]")) {
    part.hidden = !part.dataset.designs.split(" ").includes(design);
  }
  const [fewest, chosen] = [facts.fewestTrials[design], Number(field("trials").value) || facts.usualTrials];
  const counts = Array.from({ length: facts.mostTrials - fewest + 1 }, (_, index) => fewest + index);
  if (field("trials").length === counts.length) return;
  field("trials").replaceChildren(...counts.map((count) => new Option(count)));
  field("trials").value = Math.max(fewest, chosen);
}

function codeOfDraft() {
  const [size, algorithm] = field("maze-kind").value.split(" ");
  const [design, trials] = [field("design").value, Number(field("trials").value)];
  const options = { design, trials, size: Number(size), algorithm, fog: field("fog").checked };
  const taken = classes.all().map(({ code }) => code);
  return ask("new_code", mazeNumber, options, taken);
}

function typedDetails(code) {
  const [title, a, b, seats, form] = ["title", "a", "b", "seats", "form"].map((name) => field(name).value);
  return showingProblem("details-problem", () => ask("check_details", code, { title, names: [a, b], seats, form }));
}

const update = inTurn(() =>
  showingProblem("lesson-problem", async () => {
    let { schoolClass } = here();
    if (!schoolClass) {
      const code = await codeOfDraft();
      schoolClass = { ...NO_DETAILS, code, ...(await typedDetails(code)) };
    }
    shown = { ...(await ask("describe", schoolClass, SITE.href)), className: schoolClass.title };
    if (schoolClass.id) fitFields(shown.design);
    showPlan();
    showLinks();
    putOnPaper(shown.worksheet);
    delete element("prepare").dataset.waiting;
  }),
);

function showPlan() {
  const { minutes, groups } = shown;
  element("question").textContent = shown.question;
  element("settings").textContent = [shown.title, ...shown.settings].join(" · ");
  element("plan").textContent = shown.plan;
  element("minutes").textContent = trN(
    "About {count} minute for each student",
    "About {count} minutes for each student",
    minutes,
    { count: minutes },
  );
  element("figures").innerHTML = shown.figures;
  const tries = shown.groupsLookDifferent
    ? groups.map(({ name, link }) => [tr("Try it: {group}", { group: name }), link])
    : [[tr("Try it yourself"), shown.link]];
  element("tries").replaceChildren(
    ...tries.map(([text, link]) =>
      make("a", { className: "button", target: "_blank", href: `${link}&trial-run&language=${language()}` }, text),
    ),
  );
}

function showLinks() {
  element("code").textContent = shown.code;
  element("link").value = shown.link;
  element("small-qr").replaceChildren(qrCode(shown.link));
  element("only-here").hidden = SITE.protocol === "https:";
  element("own-groups").hidden = !shown.groups.length;
  element("group-links").replaceChildren(
    ...shown.groups.map((group) =>
      make(
        "li",
        { className: "row" },
        make("span", {}, make("bdi", {}, group.name), make("b", {}, group.code)),
        button(tr("Show"), () => project(group.name, group)),
        button(tr("Copy the link"), () => copy(group.link)),
      ),
    ),
  );
}

async function copy(link) {
  try {
    await navigator.clipboard.writeText(link);
    notify(tr("The link is copied."));
  } catch {
    notify(tr("Copying does not work here. Select the link, and copy it yourself."));
  }
}

async function create(code, details) {
  if (classes.all().some((other) => other.code === code))
    throw new Problem(tr("one of your classes has this code already"));
  const schoolClass = { id: classes.newId(), code, ...details, made: Date.now() };
  go(schoolClass);
  await classes.putClass(schoolClass);
}

/** A design is fixed once its class is made, since students may have its code. The details may change. */
const submit = inTurn(async () => {
  const { schoolClass } = here();
  const code = schoolClass?.code ?? (await codeOfDraft());
  const details = await typedDetails(code);
  if (!details) element("details-problem").scrollIntoView({ block: "nearest" });
  else if (schoolClass) await classes.putClass({ ...schoolClass, ...details });
  else await showingProblem("details-problem", () => create(code, details));
});

/** A click on a button also ends the typing in a field, so the link may be about to change. */
async function withNewLink(use) {
  await saving;
  use();
}

function print(html) {
  putOnPaper(html);
  window.print();
}

onSubmit("lesson", submit);
form.addEventListener("change", () => {
  if (here().schoolClass) saving = submit();
  else show();
});
onSubmit("known-form", () =>
  showingProblem("known-problem", async () => {
    await create(await ask("check_code", element("known-code").value), NO_DETAILS);
    element("known").close();
  }),
);

const CLICKS = {
  "another-maze": () => {
    pickMaze();
    update();
  },
  "have-code": () => element("known").showModal(),
  "known-back": () => element("known").close(),
  project: () => withNewLink(() => project(shown.className, shown)),
  "copy-link": () => withNewLink(() => copy(shown.link)),
  link: () => element("link").select(),
  "print-worksheet": () => print(shown.worksheet),
  "print-key": () => print(shown.key),
};
for (const [id, click] of Object.entries(CLICKS)) element(id).addEventListener("click", click);
