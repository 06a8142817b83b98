// The board as it is shown: the game's picture, and over it a quick sketch of what that has yet to catch up with.

import { element } from "./dom.js";
import { EDGE, Grid, isBare, pixelOf, sortOf, TILE_PX } from "./grid.js";
import { fit } from "./lens.js";
import { pictureOf } from "./palette.js";
import { paintBoard, show } from "./studio.js";
import { isSameBoard } from "./work.js";

const ZOOM = 2;
const CELL_PX = 15;
const [WALL_PX, LONG_PX] = [3, 19];
const SKETCHES = { "=": [LONG_PX, WALL_PX], "!": [WALL_PX, LONG_PX] };
const [INK, RUBBED, LINES] = ["#f8f0e0", "#18141080", "#ffffff30"];
const QUICK_MS = 20;
const REST_MS = 200;

const listeners = [];
let wanted = null;
let begun = null;
let painted = null;
let paintingMs = 0;
let rest;

/** The listener gets the mistakes, once the picture shows all that has been drawn. */
export const onPainted = (listener) => listeners.push(listener);
export const isPainted = () => wanted === painted;

/** Show a level in place of any other. */
export function showNew(level) {
  [wanted, begun, painted] = [level, null, null];
  element("picture").width = 1;
  layOut(new Grid(level.rows));
  paint();
}

/** Show a change. While a finger moves, a slow device only sketches, since painting would hold up the next move. */
export function showChange(level, isMoving = false) {
  if (level.look !== wanted.look || !isSameBoard(level, wanted)) {
    if (!isSameSize(level, wanted)) layOut(new Grid(level.rows));
    wanted = level;
    sketch();
  }
  clearTimeout(rest);
  if (isMoving && paintingMs > QUICK_MS) rest = setTimeout(paint, REST_MS);
  else paint();
}

function paint() {
  if (begun === wanted) return;
  const [level, beganMs] = [wanted, performance.now()];
  begun = level;
  paintBoard(level, (picture, mistakes) => {
    show(element("picture"), picture, ZOOM);
    drawLines(element("picture"));
    element("picture").style.width = "";
    [painted, paintingMs] = [level, performance.now() - beganMs];
    sketch();
    if (isPainted()) for (const listener of listeners) listener(mistakes);
  });
}

function drawLines(canvas) {
  const pen = canvas.getContext("2d");
  pen.fillStyle = LINES;
  for (let at = pixelOf(2) * ZOOM; at < Math.max(canvas.width, canvas.height); at += 2 * TILE_PX * ZOOM) {
    pen.fillRect(at, 0, 1, canvas.height);
    pen.fillRect(0, at, canvas.width, 1);
  }
}

const isSameSize = ({ rows }, other) => rows.length === other.rows.length && rows[0].length === other.rows[0].length;

/** The old picture keeps its place and scale until the new one comes. */
function layOut({ width, height }) {
  const [across, down] = [width, height].map((tiles) => pixelOf(tiles - 1) + 1);
  element("picture").style.width = `${(100 * element("picture").width) / ZOOM / across}%`;
  Object.assign(element("sketch"), { width: across, height: down });
  element("marks").setAttribute("viewBox", `0 0 ${across} ${down}`);
  fit(width, height);
}

function sketch() {
  const pen = element("sketch").getContext("2d");
  pen.clearRect(0, 0, pen.canvas.width, pen.canvas.height);
  if (!painted || !isSameSize(painted, wanted)) return;
  for (const [y, row] of wanted.rows.entries()) {
    if (row === painted.rows[y]) continue;
    for (let x = 0; x < row.length; x++) if (row[x] !== painted.rows[y][x]) sketchTile(pen, [x, y], row[x]);
  }
}

function sketchTile(pen, tile, symbol) {
  const sides =
    SKETCHES[symbol] ?? tile.map((place) => (sortOf(tile) === EDGE ? [WALL_PX, LONG_PX][place & 1] : CELL_PX));
  const box = [...tile.map((place, axis) => Math.round(pixelOf(place) - sides[axis] / 2)), ...sides];
  const picture = sortOf(tile) !== EDGE && pictureOf(symbol, tile);
  pen.fillStyle = isBare(symbol) ? RUBBED : INK;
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
