// A drawing as a grid of symbols. A point is [x, y] in tiles: cells have odd numbers, and corners even ones.

export const [CORNER, EDGE, CELL] = [0, 1, 2];
/** A tile's share of the game's picture, whose first corner has its middle at pixel 1. */
export const TILE_PX = 8.5;

export const sortOf = ([x, y]) => (x & 1) + (y & 1);
export const pixelOf = (tiles) => tiles * TILE_PX + 1;
export const distance = ([x, y], [otherX, otherY]) => Math.hypot(x - otherX, y - otherY);
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

export class Grid {
  #rows;

  constructor(rows) {
    this.#rows = rows.map((row) => [...row]);
    this.width = this.#rows[0].length;
    this.height = rows.length;
  }

  /** Return a grid of so many cells, with only its border. */
  static empty(across, down) {
    const [border, inside] = [`${"+-".repeat(across)}+`, `|${" ".repeat(2 * across - 1)}|`];
    return new Grid([border, ...Array(2 * down - 1).fill(inside), border]);
  }

  get rows() {
    return this.#rows.map((row) => row.join(""));
  }

  /** Return the symbol on a tile, or "" if nothing is there. */
  at([x, y]) {
    const symbol = this.#rows[y]?.[x] ?? " ";
    return isBare(symbol) ? "" : symbol;
  }

  /** Put a symbol on a tile, unless that is on the border. */
  put([x, y], symbol) {
    if (this.isInside([x, y])) this.#rows[y][x] = symbol || (x & y & 1 ? "." : " ");
  }

  putWall(edge) {
    this.put(edge, edge[0] & 1 ? "-" : "|");
  }

  isInside([x, y]) {
    return x > 0 && y > 0 && x < this.width - 1 && y < this.height - 1;
  }

  tiles() {
    return this.#rows.flatMap((row, y) => row.map((_, x) => [x, y]));
  }

  /** Return the nearest tile of one sort. Only with `border` may that be on the border. */
  nearest([x, y], sort, border = false) {
    const snap = (value, odd, size) => {
      const margin = odd ? 1 : border ? 0 : 2;
      return clamp(2 * Math.round((value - odd) / 2) + odd, margin, size - 1 - margin);
    };
    const tile = (oddX, oddY) => [snap(x, oddX, this.width), snap(y, oddY, this.height)];
    if (sort !== EDGE) return tile(sort / 2, sort / 2);
    const [lying, upright] = [tile(1, 0), tile(0, 1)];
    return distance([x, y], lying) <= distance([x, y], upright) ? lying : upright;
  }

  /** Return the tile of the thing that a finger on this point means, if there is one. */
  thingAt(point) {
    const [corner, edge, cell] = [CORNER, EDGE, CELL].map((sort) => this.nearest(point, sort));
    const [along, aside] = (edge[0] & 1 ? [0, 1] : [1, 0]).map((axis) => Math.abs(point[axis] - edge[axis]));
    const guesses = [
      distance(point, corner) < 0.8 && corner,
      aside < 0.45 && along < 0.7 && edge,
      distance(point, cell) < 1.2 && cell,
      aside < 0.8 && along < 0.7 && edge,
    ];
    return guesses.find((tile) => tile && this.at(tile));
  }

  /** Return this grid with another number of cells. It grows and shrinks at the right and at the bottom. */
  resized(across, down) {
    const grid = Grid.empty(across, down);
    const inside = this.tiles().filter((tile) => this.isInside(tile));
    for (const tile of inside) grid.put(tile, this.at(tile));
    for (const end of inside.filter((tile) => isEnd(this.at(tile)) && !grid.isInside(tile))) {
      const free = grid.tiles().filter((tile) => sortOf(tile) === CELL && !grid.at(tile));
      const [nearest] = free.sort((one, other) => distance(one, end) - distance(other, end));
      if (nearest) grid.put(nearest, this.at(end));
    }
    return grid;
  }
}

export const isBare = (symbol) => " .+".includes(symbol);
/** Return whether a symbol is the start or the goal. */
export const isEnd = (symbol) => symbol === "S" || symbol === "G";
