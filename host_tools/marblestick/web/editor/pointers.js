// Fingers and the mouse on the board. One draws; two pan and zoom, and so do the wheel and the middle button.

import { showCursor } from "./board.js";
import { element } from "./dom.js";
import { CELL, Grid } from "./grid.js";
import { pan, pointAt, zoom } from "./lens.js";
import { tool } from "./palette.js";
import * as pen from "./pen.js";
import { work } from "./work.js";

const [MIDDLE, RIGHT] = [1, 2];
const WHEEL_PX = 400; // doubles the scale

const stage = element("stage");
const down = new Map();

function press(event) {
  if (event.target.closest("button")) return;
  if (document.activeElement.matches("input")) document.activeElement.blur();
  stage.setPointerCapture(event.pointerId);
  down.set(event.pointerId, event);
  const [grid, point] = [new Grid(work.level.rows), pointAt(event)];
  const used = event.button === RIGHT ? tool("erase") : tool();
  const isOnBoard = point.every((tiles, axis) => tiles > -1 && tiles < [grid.width, grid.height][axis]);
  const looksAround = down.size > 1 || event.button === MIDDLE || (used.id === "move" && !grid.thingAt(point));
  if (looksAround || !(isOnBoard || used.id === "wall" || used.id === "erase")) pen.cancel();
  else pen.begin(used, point);
  pointOut(event);
}

function move(event) {
  const before = [...down.values()];
  if (down.has(event.pointerId)) down.set(event.pointerId, event);
  if (pen.isDrawing() && down.size) pen.goThrough([...(event.getCoalescedEvents?.() ?? []), event].map(pointAt));
  else if (down.size) lookAround(middleOf(before), middleOf([...down.values()]));
  pointOut(event);
}

function lift(event) {
  if (!down.delete(event.pointerId)) return;
  if (event.type === "pointerup") pen.end();
  else pen.cancel();
  if (event.pointerType !== "mouse") showCursor(null);
}

function lookAround(from, to) {
  pan(to.clientX - from.clientX, to.clientY - from.clientY);
  if (from.spread) zoom(to.spread / from.spread, pointAt(to));
}

function middleOf([one, other = one]) {
  return {
    clientX: (one.clientX + other.clientX) / 2,
    clientY: (one.clientY + other.clientY) / 2,
    spread: Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY),
  };
}

/** Show the tile on which the tool would act. */
function pointOut(event) {
  const [grid, point, { id, sort, symbol }] = [new Grid(work.level.rows), pointAt(event), tool()];
  const isOver = event.target === stage && down.size ? pen.isDrawing() : Boolean(event.target.closest("#sheet"));
  showCursor(isOver && (symbol ? grid.nearest(point, sort ?? CELL, id === "wall") : grid.thingAt(point)));
}

export function listenForPointers() {
  stage.addEventListener("pointerdown", press);
  stage.addEventListener("pointermove", move);
  stage.addEventListener("pointerup", lift);
  stage.addEventListener("pointercancel", lift);
  stage.addEventListener("pointerleave", () => showCursor(null));
  stage.addEventListener("contextmenu", (event) => event.preventDefault());
  stage.addEventListener("wheel", (event) => {
    event.preventDefault();
    const px = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    zoom(2 ** (-px / (event.ctrlKey ? WHEEL_PX / 5 : WHEEL_PX)), pointAt(event));
  });
}
