// The stroke that is being drawn, by a finger, the mouse or the keys.

import { showLevel } from "./board.js";
import { distance, Grid } from "./grid.js";
import { change, onWork, work } from "./work.js";

const FINEST_STEP = 0.4; // in tiles, so that a quick finger skips nothing

let stroke = null;

export const isDrawing = () => stroke !== null;

export function begin(tool, point) {
  stroke = { ...tool, path: [point], isOver: false };
  showLevel({ ...work.level, rows: rows() });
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
  showLevel({ ...work.level, rows: rows() });
}

export function end() {
  if (!stroke) return;
  stroke.isOver = true;
  const drawn = rows();
  stroke = null;
  change({ rows: drawn });
  showLevel(work.level);
}

export function cancel() {
  stroke = null;
  showLevel(work.level);
}

function rows() {
  const grid = new Grid(work.level.rows);
  stroke.draw(grid, stroke);
  return grid.rows;
}

onWork((isNew) => {
  stroke = null;
  showLevel(work.level, isNew);
});
