// The front door: the row of modes, Menu, Help, and the ways to the site's other pages.

import { setAddressField } from "./address.js";
import { element, onClick } from "./dom.js";
import { later, tr } from "./language.js";
import { fill, layout } from "./layout.js";
import { link } from "./link.js";
import { keep } from "./offline.js";
import OTHER_PAGES from "./other_pages.js";
import { open, write } from "./page.js";

/** These modes open with the picture filling the window. */
const FILLING = ["lab", "screensaver"];
/** What the page tells the player to do, in the modes that have no star. */
const AIMS = { calm: later("Roll on, as far as you like"), screensaver: later("Find the smiley") };

const row = element("modes");
const tiles = new Map();

/** Lay the page out, before the game is there. A class link leads nowhere else, and a site need not have every page. */
export function openDoor() {
  fill(link.isForClass || FILLING.includes(link.mode));
  showAim("");
  for (const part of document.querySelectorAll("[data-page]")) {
    part.hidden = link.isForClass || !OTHER_PAGES.includes(part.dataset.page);
  }
  for (const part of document.querySelectorAll(".outside-class")) part.hidden = link.isForClass;
  if (link.isForClass) element("manifest").remove();

  onClick("enlarge", () => fill(true));
  onClick("show-modes", () => fill(false));
  onClick("ask-help", () => open("help"));
  element("full-screen").hidden = !document.fullscreenEnabled;
  onClick("full-screen", () => {
    element("help").close();
    if (document.fullscreenElement) document.exitFullscreen();
    else document.documentElement.requestFullscreen();
  });
  // What is chosen by the keyboard gives the keys back to the game.
  for (const id of ["modes", "pad"]) onClick(id, () => document.activeElement.blur());
}

/** Keep for offline use all that the row leads to. */
export function keepEveryMode() {
  keep("");
  for (const tile of row.querySelectorAll("[data-page]:not([hidden])")) keep(tile.dataset.page);
}

/** Show or rename the tiles. `modes` is what `Modes.listed` gives, and `onChoice` gets an id. */
export function listModes(modes, onChoice) {
  for (const { id, label } of modes) {
    if (!tiles.has(id)) tiles.set(id, addTile(id, onChoice));
    tiles.get(id).querySelector("span").textContent = label;
  }
}

/** Mark the mode that the game now shows, and put it in the address. `before` is undefined at first. */
export function showMode(id, before) {
  for (const [other, tile] of tiles) tile.setAttribute("aria-current", other === id);
  fill(FILLING.includes(id) || (layout() === "filled" && !FILLING.includes(before ?? link.mode)));
  showAim(id);
  if (before) setAddressField("play", id);
}

function showAim(mode) {
  for (const id of ["aim", "help-aim"]) write(id, () => tr(AIMS[mode] ?? later("Roll the ball to the star")));
}

function addTile(id, onChoice) {
  const tile = element("tile").content.firstElementChild.cloneNode(true);
  tile.href = `?play=${id}`;
  tile.querySelector("use").href.baseVal += id;
  tile.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return; // It opens in another tab.
    event.preventDefault();
    if (FILLING.includes(id) && tile.getAttribute("aria-current") === "true") fill(true);
    else onChoice(id);
  });
  element("tile").before(tile);
  return tile;
}
