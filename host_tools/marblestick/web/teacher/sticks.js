// Copying a stick's Lab files over USB, which changes nothing on the stick.

import { facts } from "./facts.js";
import { later, tr } from "./language.js";
import { choosePort, StickProblem, withRunningStick } from "./stick.js";

export { canConnect } from "./stick.js";

const PROBLEMS = {
  cancelled: later("No stick was chosen. If the list was empty, try another cable."),
  busy: later(
    "The stick's port does not open: close other programs and tabs that use it, plug it in again, and retry. On Linux, join the dialout group.",
  ),
  "not-running": later("The game does not answer: click the power button and try again, or install it."),
  garbled: later("The data did not arrive whole: try again with another cable or USB port. Nothing is lost."),
  offline: later("A part of this page did not download: check the connection, and reload."),
  unplugged: later(
    "The stick stopped answering: check the cable, click the power button and try again. Nothing is lost.",
  ),
};

/** Return `{files, unsaved}` for the desk, or `{problem}`. */
export async function copyFromStick(onChosen) {
  const copy = async (stick) => ({
    unsaved: await stick.repl.exec(facts.printUnsaved),
    files: await stick.readFolder(facts.trialFolder),
  });
  try {
    const port = await choosePort();
    onChosen();
    return await withRunningStick(copy, port, { keepsMemory: true });
  } catch (error) {
    if (error instanceof StickProblem && PROBLEMS[error.kind]) return { problem: tr(PROBLEMS[error.kind]) };
    throw error;
  }
}
