// The stroke that is being drawn, by a finger, the mouse or the keys.

import { showChange, showNew } from "./board.js";
import { distance, Grid } from "./grid.js";
import { change, onWork, work } from "./work.js";

const FINEST_STEP = 0.4; // in tiles, so that a quick finger skips nothing

let stroke = null;

export const isDrawing = () => stroke !== null;

export function begin(tool, point) {
  stroke = { ...tool, path: [point], isOver: false };
  showChange({ ...work.level, rows: rows() }, true);
}

export function goThrough(points) {
  if (!stroke) return;
  for (const point of points) {
    const from = stroke.path.at(-1);
    const steps = Math.ceil(distance(from, point) / FINEST_STEP);
    for (let step = 1; step <= steps; step++) {
      stroke.path.push(from.map((value, axis) => value + ((point[axis] - value) * step) / steps));
    }
  }
  showChange({ ...work.level, rows: rows() }, true);
}

export function end() {
  if (!stroke) return;
  stroke.isOver = true;
  const drawn = rows();
  stroke = null;
  change({ rows: drawn });
  showChange(work.level);
}

export function cancel() {
  stroke = null;
  showChange(work.level);
}

function rows() {
  const grid = new Grid(work.level.rows);
  stroke.draw(grid, stroke);
  return grid.rows;
}

onWork((isNew) => {
  stroke = null;
  if (isNew) showNew(work.level);
  else showChange(work.level);
});
