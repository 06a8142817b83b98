// What to tell the user, for each kind of `StickProblem` that more than one page can meet.

import { later } from "./language.js";

export const STICK_PROBLEMS = {
  "no-serial": later("This browser cannot reach USB: open this page in Chrome or Edge, on a computer."),
  cancelled: later("No stick was chosen. If the list was empty, try another cable."),
  busy: later(
    "The stick's port does not open: close other programs and tabs that use it, plug it in again, and retry. On Linux, join the dialout group.",
  ),
  "not-running": later("The game does not answer: click the power button and try again, or install it."),
  unplugged: later(
    "The stick stopped answering: check the cable, click the power button and try again. Nothing is lost.",
  ),
  garbled: later("The data did not arrive whole: try again with another cable or USB port. Nothing is lost."),
  unsaved: later(
    "The stick is full, and its last Lab trials are not saved. Copy them on the teacher's page first, or click the power button to give them up.",
  ),
  offline: later("A part of this page did not download: check the connection, and reload."),
};
