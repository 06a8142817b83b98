// What a new level starts from: nothing, a maze, or one of Journey's levels.

import { element, onClick } from "./dom.js";
import FACTS from "./facts.js";
import { language, later, tr } from "./language.js";
import { blankLevel } from "./list.js";
import { open } from "./page.js";
import { addCard, closeDialogs, fromTemplate, tell } from "./parts.js";
import { worldName } from "./set_up.js";
import { download, through } from "./stick.js";
import { ask } from "./studio.js";
import { add, openEntry, openNew } from "./work.js";

const ALGORITHMS = {
  backtracker: later("Backtracker"),
  prim: later("Prim"),
  kruskal: later("Kruskal"),
  division: later("Division"),
  wilson: later("Wilson"),
  "aldous-broder": later("Aldous-Broder"),
  eller: later("Eller"),
  "hunt-and-kill": later("Hunt and kill"),
  sidewinder: later("Sidewinder"),
  "binary-tree": later("Binary tree"),
};
const MAZE_SIZES = [
  [13, 7],
  [19, 10],
  [26, 14],
  [26, 21],
];

const cards = element("start-cards");

function offer(level, name) {
  addCard(cards, level, name, () => {
    closeDialogs();
    openEntry(add(level));
  });
}

function offerMazes() {
  cards.replaceChildren();
  element("maze-options").hidden = false;
  const { look, tune } = blankLevel();
  for (const algorithm of FACTS.algorithms) {
    const [seed] = crypto.getRandomValues(new Uint16Array(2));
    const maze = ask("maze", algorithm, ...MAZE_SIZES[element("maze-size").selectedIndex], seed);
    offer({ ...maze, name: "", look, tune }, tr(ALGORITHMS[algorithm]));
  }
}

async function offerWorld(id, tab) {
  const packed = await download("built_in.zlib").catch(() => null);
  if (!packed) return tell(tr("That could not be downloaded. Check the connection, or reload the page."));
  const worlds = JSON.parse(new TextDecoder().decode(await through(new DecompressionStream("deflate"), packed)));
  if (tab.getAttribute("aria-pressed") !== "true") return;
  cards.replaceChildren();
  for (const { level, names } of worlds[id]) offer({ ...level, name: names[language()] }, names[language()]);
}

function addTab(id, label, show) {
  const tab = Object.assign(fromTemplate("tab", element("start-tabs")), { textContent: label, value: id });
  tab.addEventListener("click", () => {
    for (const other of tab.parentElement.children) other.setAttribute("aria-pressed", other === tab);
    element("maze-options").hidden = true;
    show(tab);
  });
  return tab;
}

function openStarts() {
  element("start-tabs").replaceChildren();
  const first = addTab("mazes", tr("Mazes"), offerMazes);
  for (const id of FACTS.looks.filter((look) => look !== "own"))
    addTab(id, worldName(id), (tab) => offerWorld(id, tab));
  open("starts");
  first.click();
}

export function listenForStarts() {
  element("maze-size").append(...MAZE_SIZES.map((size) => new Option(size.join(" × "))));
  element("maze-size").addEventListener("change", offerMazes);
  onClick("other-mazes", offerMazes);
  onClick("new-level", openStarts);
  onClick("start-empty", () => {
    closeDialogs();
    openNew(blankLevel());
  });
}
