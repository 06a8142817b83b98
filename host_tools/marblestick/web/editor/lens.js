// Pan and zoom: where the board lies in its window.

import { element, onClick } from "./dom.js";
import { clamp, pixelOf, TILE_PX } from "./grid.js";

const MARGIN_PX = 6;
const LARGEST_FIT = 5;
const LARGEST_SCALE = 8;
const STEP = 1.5;

const stage = element("stage");
const sheet = element("sheet");
let size = [1, 1]; // of the board, in the game's pixels
let room = [1, 1];
let corner = [0, 0];
let scale = 1;
let isFitted = true;

const fittingScale = () => Math.min(LARGEST_FIT, ...size.map((side, axis) => (room[axis] - 2 * MARGIN_PX) / side));

/** Show all of a board that has so many tiles. */
export function fit(width, height) {
  size = [width, height].map((tiles) => pixelOf(tiles - 1) + 1);
  room = [stage.clientWidth, stage.clientHeight];
  isFitted = true;
  place();
}

export function pointAt({ clientX, clientY }) {
  const { left, top } = stage.getBoundingClientRect();
  return [clientX - left, clientY - top].map((px, axis) => ((px - corner[axis]) / scale - 1) / TILE_PX);
}

export function pan(right, down) {
  corner = [corner[0] + right, corner[1] + down];
  place();
}

/** Zoom round a point of the board, or round the window's middle. */
export function zoom(factor, point) {
  const fixed = point?.map(pixelOf) ?? room.map((side, axis) => (side / 2 - corner[axis]) / scale);
  const wanted = clamp(scale * factor, fittingScale(), LARGEST_SCALE);
  corner = corner.map((px, axis) => px + fixed[axis] * (scale - wanted));
  scale = wanted;
  isFitted = scale <= fittingScale() * 1.01;
  place();
}

export const zoomIn = (point) => zoom(STEP, point);
export const zoomOut = (point) => zoom(1 / STEP, point);

/** Pan until a tile is well within the window. */
export function reveal(tile) {
  const margin = 2 * TILE_PX * scale;
  const places = tile.map((tiles, axis) => corner[axis] + pixelOf(tiles) * scale);
  pan(...places.map((px, axis) => clamp(px, margin, room[axis] - margin) - px));
}

function place() {
  if (isFitted) scale = fittingScale();
  corner = corner.map((px, axis) => {
    const spare = room[axis] - size[axis] * scale;
    const slack = isFitted ? 0 : room[axis] / 5;
    return spare >= 0 ? spare / 2 : clamp(px, spare - slack, slack);
  });
  const [left, top, width, height] = [...corner, size[0] * scale, size[1] * scale].map((px) => `${px}px`);
  Object.assign(sheet.style, { left, top, width, height });
  sheet.classList.toggle("coarse", scale * devicePixelRatio >= 4);
  element("zoom-out").disabled = isFitted;
  element("zoom-in").disabled = scale >= LARGEST_SCALE;
}

new ResizeObserver(() => {
  if (!stage.clientWidth) return;
  room = [stage.clientWidth, stage.clientHeight];
  place();
}).observe(stage);
onClick("zoom-in", () => zoomIn());
onClick("zoom-out", () => zoomOut());
