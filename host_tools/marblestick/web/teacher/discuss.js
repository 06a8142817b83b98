// The third step: the report, which grows as results come.

import * as classes from "./classes.js";
import { tr } from "./language.js";
import { download, element, inTurn, make, putOnPaper } from "./page.js";
import { go, here } from "./place.js";

const XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";
const OWN_SWITCH_HIDDEN = "header { display: none }"; // the page has its own switch for names

const frame = element("report");
let shownId = null;
let showsNames = false;

export function show(schoolClass) {
  if (shownId !== schoolClass.id) leave();
  shownId = schoolClass.id;
  return update();
}

/** Names are hidden again each time, since the next visit may be on the projector. */
export function leave() {
  frame.contentDocument.body?.replaceChildren();
  showsNames = false;
}

const update = inTurn(async () => {
  const { schoolClass, step } = here();
  if (step !== "discuss") return;
  element("names").textContent = showsNames ? tr("Hide names") : tr("Show names");
  element("discuss").toggleAttribute("data-waiting", !frame.contentDocument.body?.firstChild);
  const wanted = showsNames;
  const html = await classes.askAbout(schoolClass, "report", wanted);
  if (wanted !== showsNames || schoolClass.id !== shownId) return;
  replaceReport(html);
  putOnPaper(html);
  delete element("discuss").dataset.waiting;
});

/** The reader keeps her place, and what she has folded. The maze stays folded until she opens it. */
function replaceReport(html) {
  const shown = frame.contentDocument;
  const fresh = new DOMParser().parseFromString(html, "text/html");
  const folds = (page) => [...page.querySelectorAll("details")].map((fold) => [fold.firstChild.textContent, fold]);
  const before = new Map(folds(shown));
  for (const [title, fold] of folds(fresh)) {
    fold.open = before.get(title)?.open ?? (fold.open && !fold.querySelector(".mazes"));
  }
  const { scrollY } = frame.contentWindow;
  shown.documentElement.lang = fresh.documentElement.lang;
  shown.head.replaceChildren(fresh.querySelector("style"), make("style", {}, OWN_SWITCH_HIDDEN));
  shown.body.replaceChildren(...fresh.body.childNodes);
  frame.contentWindow.scrollTo(0, scrollY);
  shown.body.onclick = (event) => {
    if (!event.target.closest("a")) return;
    event.preventDefault();
    go(here().schoolClass, "collect"); // the report's one link leads to what was left out
  };
}

async function save(method, ending, type, ...values) {
  const { schoolClass } = here();
  download(schoolClass, ending, type, await classes.askAbout(schoolClass, method, ...values));
}

const CLICKS = {
  names: () => {
    showsNames = !showsNames;
    update();
  },
  "print-report": () => update().then(() => window.print()),
  "save-html": () => save("report", ".html", "text/html", showsNames),
  "save-xlsx": () => save("workbook", ".xlsx", XLSX),
  "save-csv": () => save("rows", ".csv", "text/csv"),
};
for (const [id, click] of Object.entries(CLICKS)) element(id).addEventListener("click", click);
