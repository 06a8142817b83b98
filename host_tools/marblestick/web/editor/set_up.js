// The level's name, look, tune and size.

import { element, onClick } from "./dom.js";
import FACTS from "./facts.js";
import { Grid } from "./grid.js";
import { isEnter, later, tr } from "./language.js";
import { tidyName } from "./own_levels.js";
import { open } from "./page.js";
import { fromTemplate } from "./parts.js";
import { freeName } from "./shelf.js";
import { paintSoon, show } from "./studio.js";
import { change, onWork, rename, work } from "./work.js";

const { leastAcross, leastDown, mostCells, longestName } = FACTS.limits;
const WORLDS = {
  own: later("Workbench"),
  meadow: later("Meadow"),
  castle: later("Castle"),
  coast: later("Coast"),
  arcade: later("Arcade"),
  foundry: later("Foundry"),
  summit: later("Summit"),
  clockwork: later("Clockwork"),
  expedition: later("Expedition"),
};
const SAMPLE = ["+-+-+-+-+", "|S  |  #|", "+   +   +", "|  O   G|", "+-+-+-+-+"];

const names = [element("name"), element("share-name")];
let uncut; // the board as it was when the size's dialog opened, so that growing again brings back what was cut

export const worldName = (id) => tr(WORLDS[id]);

const sizeNow = () => [work.level.rows[0].length >> 1, work.level.rows.length >> 1];
const fits = ([across, down]) => across >= leastAcross && down >= leastDown && across * down <= mostCells;
const sizeAfter = ({ dataset }) => sizeNow().map((cells, axis) => cells + Number(dataset.by.split(" ")[axis]));
const steppers = [...element("sizing").querySelectorAll("[data-by]")];

function showAll() {
  const { name, look, tune } = work.level;
  for (const input of names) if (input !== document.activeElement) input.value = name;
  for (const button of element("looks").children) button.setAttribute("aria-pressed", button.value === look);
  element("tune").value = tune;
  [element("across").textContent, element("down").textContent] = sizeNow();
  for (const button of steppers) button.disabled = !fits(sizeAfter(button));
  element("size-note").textContent = tr("{count} cells of at most {most}. A board larger than 13 × 7 scrolls.", {
    count: sizeNow()[0] * sizeNow()[1],
    most: mostCells,
  });
}

function openLooks() {
  element("looks").replaceChildren();
  for (const look of FACTS.looks) {
    const button = Object.assign(fromTemplate("tool", element("looks")), { value: look });
    button.querySelector("span").textContent = worldName(look);
    paintSoon({ rows: SAMPLE, look }, (picture) => show(button.querySelector("canvas"), picture, 3));
    // The tune follows the look, until it is chosen apart.
    button.addEventListener("click", () =>
      change(work.level.tune === work.level.look ? { look, tune: look } : { look }),
    );
  }
  element("tune").replaceChildren(...FACTS.looks.map((id) => new Option(worldName(id), id)));
  showAll();
  open("styling");
}

function takeName({ target }) {
  const name = [...tidyName(target.value)].slice(0, longestName).join("").trim();
  if (name) rename(freeName(name, work.id));
}

export function listenForSetUp() {
  onWork(showAll);
  for (const input of names) {
    input.maxLength = longestName;
    input.addEventListener("input", takeName);
    input.addEventListener("blur", showAll);
    input.addEventListener("focus", () => input.select());
    input.addEventListener("keydown", (event) => isEnter(event) && input.blur());
  }
  onClick("show-looks", openLooks);
  element("tune").addEventListener("change", ({ target }) => change({ tune: target.value }));
  onClick("show-size", () => {
    uncut = new Grid(work.level.rows);
    showAll();
    open("sizing");
  });
  for (const button of steppers) {
    button.addEventListener("click", () => change({ rows: uncut.resized(...sizeAfter(button)).rows }));
  }
}
