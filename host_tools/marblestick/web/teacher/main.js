// Start-up of the teacher's page, and the frame around its three steps.

import * as classes from "./classes.js";
import * as collect from "./collect.js";
import * as discuss from "./discuss.js";
import { element } from "./dom.js";
import { language, later, onLanguage, startLanguage, tr } from "./language.js";
import * as library from "./library.js";
import { listOf, putOnPaper } from "./page.js";
import { addressOf, here, STEPS } from "./place.js";
import * as prepare from "./prepare.js";
import { started } from "./python.js";
import { askToKeep } from "./storage.js";

const VIEWS = { prepare, collect, discuss };
const HOP_MS = 500;
const HOPS = [0, 1, 0, -1];

function showFrame() {
  const { schoolClass, step } = here();
  element("class-title").textContent = schoolClass ? classes.titleOf(schoolClass) : tr("Classes");
  element("to-guide").search = `language=${language()}`;
  for (const name of STEPS) {
    const tab = element(`to-${name}`);
    element(name).hidden = name !== step;
    tab.setAttribute("aria-current", name === step ? "step" : "false");
    if (schoolClass) tab.href = addressOf(schoolClass, name);
    else tab.removeAttribute("href");
  }
  const names = listOf(classes.notStored().map(classes.titleOf));
  element("full").hidden = !names;
  element("full-text").textContent = tr(
    "This browser’s storage is full or switched off. Save {names} to a file before you close the page.",
    { names },
  );
}

function show() {
  const { schoolClass, step } = here();
  showFrame();
  library.show();
  if (step !== "collect") collect.leave();
  if (step !== "discuss") discuss.leave();
  if (schoolClass) askToKeep();
  return VIEWS[step].show(schoolClass);
}

function hop() {
  const place = HOPS[Math.floor(performance.now() / HOP_MS) % HOPS.length];
  for (const sign of document.querySelectorAll(".loading")) sign.style.setProperty("--hop", place);
}

function showFault(text, error) {
  if (element("fault").open) return;
  element("fault-text").textContent = tr(text);
  element("fault-detail").textContent = error?.message ?? String(error);
  element("fault").showModal();
}

addEventListener("unhandledrejection", ({ reason }) =>
  showFault(later("Something went wrong: try again, and put the text below in a bug report if it repeats."), reason),
);
addEventListener("beforeunload", (event) => classes.notStored().length && event.preventDefault());
for (const button of document.querySelectorAll("[data-opens]")) {
  button.addEventListener("click", () => element(button.dataset.opens).click());
}

await Promise.all([startLanguage("teacher", element("language")), classes.load()]);
// A smooth animation would take the processor from Python, on a device that draws without a graphics chip.
const hopping = setInterval(hop, HOP_MS);
started
  .finally(() => clearInterval(hopping))
  .catch((error) => showFault(later("A part of this page did not download: check the connection, and reload."), error));
const { schoolClass, step } = here();
history.replaceState(null, "", schoolClass ? addressOf(schoolClass, step) : "#new");
addEventListener("hashchange", () => {
  document.querySelector("main").scrollTo(0, 0);
  putOnPaper(); // what the last step printed may hold names, or the maze
  show();
});
onLanguage(show);
classes.onChange(show);
classes.upgrade();
show();
