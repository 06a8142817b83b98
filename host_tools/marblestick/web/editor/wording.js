// The words for each kind of mistake that the rules find.

import { later, tr } from "./language.js";
import { TOOLS } from "./tools.js";

const SENTENCES = {
  no_start: later("The level needs a start. Put one in a cell."),
  no_goal: later("The level needs a goal. Put one in a cell."),
  second_start: later("A level has only one start. Erase this one."),
  second_goal: later("A level has only one goal. Erase this one."),
  second_gem: later("A level has only one gem. Erase this one."),
  too_many: later("{thing}: a level can have {most} at most."),
  too_busy: later("More than {most} things move or change. Erase some."),
  key_without_gate: later("This key needs a gate of the same shape."),
  gate_without_key: later("This gate needs a key of the same shape."),
  switch_without_door: later("This switch needs a door with the number {symbol}."),
  door_without_switch: later("This door needs a switch with the number {symbol}."),
  against_solid: later("This touches something solid. Move it to a free line."),
  slider_without_rail: later("A sliding wall needs one rail of its own, with no wall across it."),
  rail_without_slider: later("This rail needs a sliding wall at one end."),
  turnstile_cramped: later("A turnstile needs four cells of its own, with no wall inside."),
  turnstile_over: later("A turnstile cannot turn over a start, a checkpoint or a rail."),
  no_way: later("The ball has no way to the goal."),
  open_border: later("The border must be closed."),
  unknown_symbol: later("The sign {symbol} means nothing in a level."),
  misplaced: later("The sign {symbol} cannot stand here."),

  no_drawing: later("This file holds no level."),
  bad_width: later("The top border is {width} characters wide. A level has 27, or two more for each cell."),
  uneven_line: later("This line is {width} characters wide, but the top border is {wanted}."),
  shifted_line: later("This line does not begin under the top border’s corner."),
  second_level: later("A file can hold only one level."),
  bad_height: later("The drawing has {height} lines. A level has 15, or two more for each cell."),
  too_many_cells: later("This level has {cells} cells, and the most is {most}."),
  small_maze: later("This maze is {width} × {height}, and a level is at least 27 × 15."),

  link_cut: later("A part of this link is missing, so ask for it to be sent again."),
  link_changed: later("This link has been changed on its way, so ask for it to be sent again."),
  link_too_large: later("This link is too large to be a level."),
  link_later: later("This link comes from a newer Marblestick, so it needs a newer site."),
};

export function wording({ kind, details = {} }) {
  const thing = TOOLS[details.id]?.name;
  return tr(SENTENCES[kind], { ...details, thing: thing && tr(thing) });
}
