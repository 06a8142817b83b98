// The third step: the report, which grows as results come, and the routes.

import * as classes from "./classes.js";
import { element, make, onClick } from "./dom.js";
import { tr } from "./language.js";
import { download, inTurn, listOf, print, putOnPaper } from "./page.js";
import { go, here } from "./place.js";
import { ask } from "./python.js";
import * as routes from "./routes.js";

const XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";
const HEADER_HIDDEN = "header { display: none }";
// Each visit may be on the projector, so it begins without names, the maze and other classes.
const DISCREET = { names: false, routes: false, others: false };

const frame = element("report");
let shownId = null;
let shows = DISCREET;

export function show(schoolClass) {
  if (shownId !== schoolClass.id) leave();
  shownId = schoolClass.id;
  return update();
}

export function leave() {
  frame.contentDocument.body?.replaceChildren();
  routes.clear();
  shownId = null;
  shows = { ...DISCREET };
}

function toggle(name) {
  shows = { ...shows, [name]: !shows[name] };
  if (!shows.routes) routes.clear();
  putOnPaper();
  return update();
}

async function inSameMaze(schoolClass) {
  const { others } = await classes.bookOf(schoolClass);
  const withResults = others.filter((other) => classes.sourcesOf(other).length);
  return (await ask("in_same_maze", schoolClass, withResults)).map(classes.find).filter(Boolean);
}

async function report(schoolClass) {
  const beside = shows.others ? await Promise.all((await inSameMaze(schoolClass)).map(classes.bookOf)) : [];
  return classes.askAbout(schoolClass, "report", shows.names, beside);
}

const update = inTurn(async () => {
  const { schoolClass, step } = here();
  if (step !== "discuss") return;
  const wanted = shows;
  element("names").textContent = shows.names ? tr("Hide names") : tr("Show names");
  element("show-routes").textContent = shows.routes ? tr("Back to the report") : tr("Show the maze and routes");
  element("compare").setAttribute("aria-pressed", shows.others);
  element("routes").hidden = !shows.routes;
  frame.hidden = shows.routes;
  if (shows.routes) {
    const found = await classes.askAbout(schoolClass, "routes", routes.chosen.trial, routes.chosen.run, shows.names);
    element("compare").hidden = true;
    if (wanted === shows) routes.show(found);
    return;
  }
  element("discuss").toggleAttribute("data-waiting", !frame.contentDocument.body?.firstChild);
  const [html, others] = await Promise.all([report(schoolClass), inSameMaze(schoolClass)]);
  if (wanted !== shows) return;
  element("compare").hidden = !others.length;
  element("compare").textContent = tr("Compare with {names}", { names: listOf(others.map(classes.titleOf)) });
  replaceReport(html);
  putOnPaper(html);
  delete element("discuss").dataset.waiting;
});

/** Show a new report. The reader keeps her place, and what she has folded or opened. */
function replaceReport(html) {
  const shown = frame.contentDocument;
  const fresh = new DOMParser().parseFromString(html, "text/html");
  const folds = (page) => [...page.querySelectorAll("details")].map((fold) => [fold.firstChild.textContent, fold]);
  const before = new Map(folds(shown));
  for (const [title, fold] of folds(fresh)) {
    fold.open = before.get(title)?.open ?? fold.open;
  }
  const { scrollY } = frame.contentWindow;
  shown.documentElement.lang = fresh.documentElement.lang;
  shown.head.replaceChildren(fresh.querySelector("style"), make("style", {}, HEADER_HIDDEN));
  shown.body.replaceChildren(...fresh.body.childNodes);
  frame.contentWindow.scrollTo(0, scrollY);
  shown.body.onclick = (event) => {
    if (!event.target.closest("a")) return;
    event.preventDefault();
    go(here().schoolClass, "collect"); // the report's one link leads to what was left out
  };
}

/** Download what `contents` gives for the class that is shown. */
async function save(ending, type, contents) {
  const { schoolClass } = here();
  download(schoolClass, ending, type, await contents(schoolClass));
}

routes.connect(update);
onClick("names", () => toggle("names"));
onClick("show-routes", () => toggle("routes"));
onClick("compare", async () => {
  await toggle("others");
  if (shows.others) frame.contentDocument.querySelector("section:last-of-type")?.scrollIntoView();
});
onClick("print-report", async () => print(await report(here().schoolClass)));
onClick("save-html", () => save(".html", "text/html", report));
onClick("save-xlsx", () => save(".xlsx", XLSX, (schoolClass) => classes.askAbout(schoolClass, "workbook")));
onClick("save-csv", () => save(".csv", "text/csv", (schoolClass) => classes.askAbout(schoolClass, "rows")));
