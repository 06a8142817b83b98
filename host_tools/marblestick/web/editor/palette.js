// The palette: each tool's picture in the level's look, and the chosen tool with its variants.

import { element } from "./dom.js";
import { CELL, Grid, pixelOf, sortOf } from "./grid.js";
import { onLanguage, tr } from "./language.js";
import { fromTemplate } from "./parts.js";
import { paintSoon, show } from "./studio.js";
import { TOOLS } from "./tools.js";

/** A tool's picture is cut from a small board on which the tool has been used. */
const SAMPLE_CELLS = 4;
const SAMPLE_PLACES = [
  [4, 4],
  [4, 3],
  [3, 3],
];
const SAMPLE_WALLS = [
  [1, 4],
  [3, 4],
  [4, 3],
  [5, 4],
  [6, 5],
];
const PICTURE_PX = 21;
const WIDE_PICTURE_PX = { turnstile: 35, wall: 41, slider: 27 };

const variants = {}; // the chosen one of each tool, by the tool's symbols, so that a gate follows its key
const pictures = new Map();
const buttons = new Map();
const listeners = [];
let chosen = "wall";
let look = null;

export const onTool = (listener) => listeners.push(listener);

export function tool(id = chosen) {
  const { symbols } = TOOLS[id];
  return { ...TOOLS[id], id, symbol: symbols[variants[symbols] ?? 0] };
}

export function choose(id) {
  chosen = id;
  showChoice();
  for (const listener of listeners) listener();
}

export function openPalette() {
  for (const [id, { symbols }] of Object.entries(TOOLS)) {
    const button = symbols ? fromTemplate("tool", element("palette")) : element(id);
    button.dataset.tool = id;
    button.addEventListener("click", () => choose(id));
    buttons.set(id, button);
  }
  onLanguage(showChoice);
  showChoice();
}

export function showLook(wanted) {
  if (wanted === look) return;
  look = wanted;
  pictures.clear();
  showChoice();
}

/** Return the picture of a symbol on a tile, if it has been painted. */
export function pictureOf(symbol, tile) {
  const fits = ({ symbols, sort }) => symbols.includes(symbol) && (sort ?? sortOf(tile)) === sortOf(tile);
  const [id] = Object.entries(TOOLS).find(([, each]) => fits(each)) ?? [];
  return pictures.get(id + symbol)?.canvas;
}

function showChoice() {
  for (const [id, button] of buttons) {
    const { name, does, symbol } = tool(id);
    button.setAttribute("aria-pressed", id === chosen);
    if (!symbol) continue;
    button.querySelector("span").textContent = tr(name);
    button.title = tr(does);
    showPicture(button.querySelector("canvas"), id, symbol);
  }
  const { name, does, symbols, symbol, variants: names } = tool();
  element("tool-name").textContent = tr(name);
  element("tool-does").textContent = tr(does);
  if (element("variants").dataset.of !== chosen) element("variants").replaceChildren(...names.map(addVariant));
  element("variants").dataset.of = chosen;
  for (const [index, button] of [...element("variants").children].entries()) {
    button.setAttribute("aria-pressed", symbols[index] === symbol);
    button.querySelector("span").textContent = button.title = tr(names[index]);
    showPicture(button.querySelector("canvas"), chosen, symbols[index]);
  }
}

function addVariant(_, index) {
  const button = fromTemplate("tool");
  button.addEventListener("click", () => {
    variants[tool().symbols] = index;
    showChoice();
  });
  return button;
}

function showPicture(canvas, id, symbol) {
  if (!look) return;
  const key = id + symbol;
  if (!pictures.has(key)) pictures.set(key, paint(id, symbol));
  const picture = pictures.get(key);
  canvas.wanted = picture;
  picture.painted.then(() => canvas.wanted === picture && show(canvas, picture.canvas, 4));
}

function paint(id, symbol) {
  const { sort = CELL, draw } = TOOLS[id];
  const grid = Grid.empty(SAMPLE_CELLS, SAMPLE_CELLS);
  let [x, y] = SAMPLE_PLACES[sort];
  if (id === "wall") for (const edge of SAMPLE_WALLS) grid.putWall(edge);
  else draw(grid, { path: [[x, y]], symbol, sort });
  if (id === "slider") x += 0.7;
  const side = WIDE_PICTURE_PX[id] ?? PICTURE_PX;
  const box = [...[x, y].map((tiles) => Math.round(pixelOf(tiles) - side / 2)), side, side];
  const [picture, itsLook] = [{}, look];
  picture.painted = new Promise((resolve) => {
    const cut = (board) => {
      picture.canvas = document.createElement("canvas");
      show(picture.canvas, board, 1, box);
      resolve();
    };
    paintSoon({ rows: grid.rows, look }, cut, () => itsLook === look);
  });
  return picture;
}
