// The board as it is shown: the game's picture, and over it a quick sketch of what that has yet to catch up with.

import { CELL, EDGE, Grid, pixelOf, sortOf } from "./grid.js";
import { fit } from "./lens.js";
import { element } from "./page.js";
import { pictureOf } from "./palette.js";
import { paintBoard, show } from "./studio.js";

const ZOOM = 2;
const CELL_PX = 15;
const WALL_PX = 3;
const [INK, RUBBED] = ["#f8f0e0", "#181410b0"];

const listeners = [];
let wanted = null;
let painted = null;

/** The listener gets a level and its mistakes, once the picture shows all that has been drawn. */
export const onPainted = (listener) => listeners.push(listener);
export const isPainted = () => wanted === painted;

export function showLevel(level, isNew = false) {
  if (!isNew && level.look === wanted.look && String(level.rows) === String(wanted.rows)) return;
  const grid = new Grid(level.rows);
  if (isNew || !isSameSize(level, wanted)) layOut(grid);
  if (isNew) element("picture").width = 1;
  if (isNew) painted = null;
  wanted = level;
  sketch(grid);
  paintBoard(level, (picture, mistakes) => {
    if (!isSameSize(level, wanted)) return;
    painted = level;
    show(element("picture"), picture, ZOOM);
    element("picture").style.width = "";
    sketch(new Grid(wanted.rows));
    if (isPainted()) for (const listener of listeners) listener(level, mistakes);
  });
}

const isSameSize = ({ rows }, other) => rows.length === other.rows.length && rows[0].length === other.rows[0].length;

/** The old picture keeps its place and scale until the new one comes. */
function layOut({ width, height }) {
  const [across, down] = [width, height].map((tiles) => pixelOf(tiles - 1) + 1);
  element("picture").style.width = `${(100 * element("picture").width) / ZOOM / across}%`;
  Object.assign(element("sketch"), { width: across * ZOOM, height: down * ZOOM });
  element("marks").setAttribute("viewBox", `0 0 ${across} ${down}`);
  fit(width, height);
}

function sketch(grid) {
  const pen = element("sketch").getContext("2d");
  pen.resetTransform();
  pen.clearRect(0, 0, pen.canvas.width, pen.canvas.height);
  pen.scale(ZOOM, ZOOM);
  if (!painted || !isSameSize(painted, wanted)) return;
  for (const [y, row] of wanted.rows.entries()) {
    if (row === painted.rows[y]) continue;
    for (let x = 0; x < row.length; x++) if (row[x] !== painted.rows[y][x]) sketchTile(pen, [x, y], grid.at([x, y]));
  }
}

function sketchTile(pen, tile, symbol) {
  const [width, height] = tile.map((place) => (place & 1 ? CELL_PX + (sortOf(tile) === EDGE ? 4 : 0) : WALL_PX));
  const box = [pixelOf(tile[0]) - width / 2, pixelOf(tile[1]) - height / 2, width, height];
  const picture = symbol && sortOf(tile) === CELL && pictureOf(symbol, tile);
  pen.fillStyle = symbol ? INK : RUBBED;
  if (!picture) return pen.fillRect(...box);
  const rim = (picture.width - CELL_PX) / 2;
  pen.drawImage(picture, rim, rim, CELL_PX, CELL_PX, ...box);
}

/** Put the cursor on a tile, or with none hide it. */
export function showCursor(tile) {
  const cursor = element("cursor");
  cursor.setAttribute("visibility", tile ? "visible" : "hidden");
  if (!tile) return;
  const [width, height] = tile.map((place) => (place & 1 ? CELL_PX + 1 : 5));
  const box = { x: pixelOf(tile[0]) - width / 2, y: pixelOf(tile[1]) - height / 2, width, height };
  for (const [name, value] of Object.entries(box)) cursor.setAttribute(name, value);
}
