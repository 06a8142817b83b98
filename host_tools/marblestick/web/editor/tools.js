// The tools, in the palette's order. Each has one symbol for each of its variants, and the sort of tile for them.

import { CELL, CORNER, EDGE } from "./grid.js";
import { later } from "./language.js";
import { brush, carry, erase, line, rail, single, stamp } from "./strokes.js";

const SHAPES = [later("Circle"), later("Square"), later("Triangle")];
const SECONDS = [later("4 seconds"), later("5 seconds"), later("6 seconds")];

const tool = (symbols, sort, draw, name, does, variants = []) => ({ symbols, sort, draw, name, does, variants });

export const TOOLS = {
  wall: tool("-", CORNER, line, later("Wall"), later("Drag along the lines. Tap a wall to take it away.")),
  block: tool("#", CELL, brush, later("Block"), later("Fills a whole cell. Drag to paint more.")),
  start: tool("S", CELL, single, later("Start cell"), later("The ball sets off from here.")),
  goal: tool("G", CELL, single, later("Goal"), later("Roll the ball here to finish.")),
  hole: tool("O", CELL, brush, later("Hole"), later("The ball falls in, and has to go back.")),
  checkpoint: tool("C", CELL, stamp, later("Checkpoint"), later("After a fall, the ball goes on from here.")),
  gem: tool("$", undefined, single, later("Gem"), later("A prize off the quick way, in a cell or between two.")),
  ice: tool("/", CELL, brush, later("Ice"), later("Nothing slows the ball, and it is hard to steer.")),
  sand: tool(":", CELL, brush, later("Sand"), later("Stops a fast ball, and takes a firm tilt.")),
  bumper: tool("B", CELL, brush, later("Bumper"), later("Kicks the ball away.")),
  pin: tool("*", CORNER, brush, later("Pin"), later("Stands at a corner. The ball glances off it.")),
  fan: tool(">V<^", CELL, stamp, later("Fan"), later("Blows the ball along, as far as the next wall."), [
    later("Blows right"),
    later("Blows down"),
    later("Blows left"),
    later("Blows up"),
  ]),
  magnet: tool("M", CELL, stamp, later("Magnet"), later("Pulls from two cells away, even through walls.")),
  slider: tool("W", CELL, rail, later("Sliding wall"), later("Goes to and fro. Drag to lay its rail.")),
  key: tool("123", CELL, stamp, later("Key"), later("Opens the gates of its shape."), SHAPES),
  gate: tool("123", EDGE, stamp, later("Gate"), later("A wall until all keys of its shape are taken."), SHAPES),
  switch: tool("456", CELL, stamp, later("Floor switch"), later("Opens its doors for so many seconds."), SECONDS),
  door: tool("456", EDGE, stamp, later("Door"), later("A wall that the switch with its number opens."), SECONDS),
  timed_gate: tool("UT", EDGE, stamp, later("Timed gate"), later("Open for one beat, and shut for the next."), [
    later("Shuts first"),
    later("Opens first"),
  ]),
  turnstile: tool("XY", CORNER, stamp, later("Turnstile"), later("Turns on each beat, and takes the ball along."), [
    later("Clockwise"),
    later("Anticlockwise"),
  ]),
  erase: tool("", undefined, erase, later("Erase"), later("Drag over anything to take it away.")),
  move: tool("", undefined, carry, later("Move"), later("Drag a thing to a new place, or the floor to look around.")),
};
