// The keys while a level is drawn. On the board they move a cursor, which draws while Shift is held.

import { showCursor } from "./board.js";
import { element } from "./dom.js";
import { CELL, CORNER, clamp, Grid, sortOf } from "./grid.js";
import { tr } from "./language.js";
import { reveal, zoomIn, zoomOut } from "./lens.js";
import { someDialogIsOpen } from "./page.js";
import { choose, onTool, tool } from "./palette.js";
import * as pen from "./pen.js";
import { TOOLS } from "./tools.js";
import { redo, undo, work } from "./work.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const IDS = Object.keys(TOOLS);

const board = element("sheet");
let cursor = [3, 3];

const nextTool = (by) => choose(IDS.at((IDS.indexOf(tool().id) + by) % IDS.length));

const SHORTCUTS = {
  p: () => element("play").click(),
  w: () => choose("wall"),
  e: () => choose("erase"),
  m: () => choose("move"),
  "]": () => nextTool(1),
  "[": () => nextTool(-1),
  "+": () => zoomIn(cursor),
  "=": () => zoomIn(cursor),
  "-": () => zoomOut(cursor),
};

/** Return what a key does, if anything. */
function actionOf({ key, target, shiftKey, ctrlKey, metaKey, altKey }) {
  const letter = key.toLowerCase();
  if (ctrlKey || metaKey) return { z: shiftKey ? redo : undo, y: redo }[letter];
  if (altKey) return null;
  if (ARROWS[key]) return () => step(ARROWS[key], shiftKey);
  if (target === board && (key === " " || key === "Enter")) return () => tap(tool());
  if (target === board && (key === "Delete" || key === "Backspace")) return () => tap(tool("erase"));
  return /^[1-4]$/.test(key) ? () => element("variants").children[key - 1]?.click() : SHORTCUTS[letter];
}

function tap(used) {
  pen.end();
  pen.begin(used, cursor);
  pen.end();
  place(cursor);
}

function step(direction, isDragging) {
  if (document.activeElement !== board) return board.focus();
  if (isDragging && !pen.isDrawing()) pen.begin(tool(), cursor);
  const stride = [CELL, CORNER].includes(tool().sort) ? 2 : 1;
  place(cursor.map((tiles, axis) => tiles + direction[axis] * stride));
  if (isDragging) pen.goThrough([cursor]);
}

/** Put the cursor on the nearest tile that it may have with this tool, and name that for a screen reader. */
function place(point) {
  const [grid, { id, sort }] = [new Grid(work.level.rows), tool()];
  const inside = [clamp(point[0], 1, grid.width - 2), clamp(point[1], 1, grid.height - 2)];
  cursor = [CELL, CORNER].includes(sort) ? grid.nearest(point, sort, id === "wall") : inside;
  showCursor(cursor);
  reveal(cursor);
  const symbol = grid.at(cursor).replace("|", "-");
  const fits = (each) => symbol && each.symbols.includes(symbol);
  const all = Object.values(TOOLS).filter(fits);
  const thing = all.find((each) => each.sort === sortOf(cursor)) ?? all[0];
  const [column, row] = cursor.map((tiles) => (tiles + 1) / 2);
  element("spoken").textContent = `${tr("Row {row}, column {column}", { row, column })} ${thing ? tr(thing.name) : ""}`;
}

export function listenForKeys() {
  // The game listens on the window, and gets no key while a level is drawn.
  document.addEventListener("keydown", (event) => {
    if (element("editor").hidden) return;
    event.stopPropagation();
    const action = !someDialogIsOpen() && !event.target.matches("input") && actionOf(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
  board.addEventListener("keyup", ({ key }) => key === "Shift" && pen.end());
  const showIfByKeys = () => board.matches(":focus-visible") && place(cursor);
  board.addEventListener("focus", showIfByKeys);
  onTool(showIfByKeys);
  board.addEventListener("blur", () => showCursor(null));
}
