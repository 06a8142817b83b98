// What a stroke does to the grid. Each function takes the grid as it was before the stroke, and the stroke so far:
// {path, symbol, sort, isOver}. A tap on a thing with its own tool takes it away.

import { CELL, CORNER, clamp, distance, EDGE, isEnd, sortOf } from "./grid.js";

/** A line goes on to the next corner once the finger is this many tiles on its way, so that a wobble is no turn. */
const NEXT_CORNER = 1.45;
const TAP = 0.7;
const USUAL_RAIL = 4;
const FLOORS = ["/", ":"];

const isTap = (path) => path.every((point) => distance(point, path[0]) < TAP);
const isWall = (symbol) => symbol === "-" || symbol === "|";

/** Draw walls from corner to corner. Going back takes the last ones away again. */
export function line(grid, { path, isOver }) {
  const corners = [grid.nearest(path[0], CORNER, true)];
  let hasLeft = false;
  for (const point of path) {
    const last = corners.at(-1);
    const gaps = [point[0] - last[0], point[1] - last[1]];
    const axis = Math.abs(gaps[0]) >= Math.abs(gaps[1]) ? 0 : 1;
    if (Math.abs(gaps[axis]) < NEXT_CORNER) continue;
    const next = last.map((value, index) => value + (index === axis ? 2 * Math.sign(gaps[axis]) : 0));
    if (String(next) === String(corners.at(-2))) corners.pop();
    else corners.push(next);
    hasLeft = true;
  }
  for (const [index, [x, y]] of corners.slice(1).entries()) {
    const edge = [(x + corners[index][0]) / 2, (y + corners[index][1]) / 2];
    if (!grid.at(edge)) grid.putWall(edge);
  }
  if (hasLeft || !isOver) return;
  const edge = grid.nearest(path[Math.floor(path.length / 2)], EDGE);
  if (isWall(grid.at(edge)) && isTap(path)) grid.put(edge, "");
  else grid.putWall(edge);
}

/** Cover every tile on the way. A floor goes round the things that stand on it. */
export function brush(grid, { path, symbol, sort, isOver }) {
  const first = grid.nearest(path[0], sort);
  if (isOver && isTap(path) && grid.at(first) === symbol) return grid.put(first, "");
  const covers = (old) => (FLOORS.includes(symbol) ? ["", "#", ...FLOORS].includes(old) : !isEnd(old));
  for (const point of isTap(path) ? [path[0]] : path) {
    const tile = grid.nearest(point, sort);
    if (covers(grid.at(tile))) grid.put(tile, symbol);
  }
}

/** Put one thing down where the finger ends. */
export function stamp(grid, { path, symbol, sort, isOver }) {
  const tile = grid.nearest(path.at(-1), sort);
  if (!isEnd(grid.at(tile))) grid.put(tile, isOver && isTap(path) && grid.at(tile) === symbol ? "" : symbol);
}

/** Put down a thing of which a level has one, and take the old one away. With no `sort`, it may lie on an edge. */
export function single(grid, { path, symbol, sort }) {
  const [cell, edge] = [CELL, EDGE].map((each) => grid.nearest(path.at(-1), each));
  const tile = sort === undefined && distance(path.at(-1), edge) < 0.4 && !isWall(grid.at(edge)) ? edge : cell;
  if (isEnd(grid.at(tile))) return;
  for (const old of grid.tiles()) if (grid.at(old) === symbol) grid.put(old, "");
  grid.put(tile, symbol);
}

/** Put a sliding wall where the finger begins, and its rail as far as the finger goes. */
export function rail(grid, { path, symbol }) {
  const [from, to] = [path[0], path.at(-1)].map((point) => grid.nearest(point, CELL));
  if (isEnd(grid.at(from)) || (isTap(path) && grid.at(from) === symbol)) return;
  const gaps = [to[0] - from[0], to[1] - from[1]];
  if (!gaps[0] && !gaps[1]) gaps[0] = grid.isInside([from[0] + USUAL_RAIL, 1]) ? USUAL_RAIL : -USUAL_RAIL;
  const axis = Math.abs(gaps[0]) >= Math.abs(gaps[1]) ? 0 : 1;
  const along = (tiles) => from.map((value, index) => value + (index === axis ? tiles * Math.sign(gaps[axis]) : 0));
  grid.put(from, symbol);
  for (let tiles = 2; tiles <= Math.abs(gaps[axis]) && !isEnd(grid.at(along(tiles))); tiles += 2) {
    grid.put(along(tiles - 1), "");
    grid.put(along(tiles), "=!"[axis]);
  }
}

export function erase(grid, { path }) {
  const things = path.map((point) => grid.thingAt(point)).filter(Boolean);
  for (const tile of isTap(path) ? things.slice(0, 1) : things) grid.put(tile, "");
}

/** Carry a thing to another tile of its sort. A sliding wall and its rail go together. */
export function carry(grid, { path }) {
  const from = grid.thingAt(path[0]);
  if (!from) return;
  const group = joined(grid, from);
  const aim = from.map((value, axis) => value + path.at(-1)[axis] - path[0][axis]);
  const shift = grid.nearest(aim, sortOf(from)).map((value, axis) => {
    const places = group.map((tile) => tile[axis]);
    const last = (axis ? grid.height : grid.width) - 2;
    return clamp(value - from[axis], 1 - Math.min(...places), last - Math.max(...places));
  });
  const moves = group.map((tile) => [[tile[0] + shift[0], tile[1] + shift[1]], grid.at(tile)]);
  if (moves.some(([tile]) => isEnd(grid.at(tile)))) return;
  for (const tile of group) grid.put(tile, "");
  for (const [tile, symbol] of moves) {
    if (isWall(symbol)) grid.putWall(tile);
    else grid.put(tile, symbol);
  }
}

/** Return a tile, and if it holds a sliding wall, the rail's tiles in line with it. */
function joined(grid, [x, y]) {
  const group = [[x, y]];
  if (grid.at([x, y]) !== "W") return group;
  for (const step of [2, -2]) {
    for (let at = x + step; grid.at([at, y]) === "="; at += step) group.push([at, y]);
    for (let at = y + step; grid.at([x, at]) === "!"; at += step) group.push([x, at]);
  }
  return group;
}
