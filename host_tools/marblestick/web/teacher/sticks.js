// Copying a stick's Lab files over USB, which changes nothing on the stick.

import FACTS from "./facts.js";
import { tr } from "./language.js";
import { choosePort, StickProblem, withRunningStick } from "./stick.js";
import { STICK_PROBLEMS } from "./stick_problems.js";

/** Return `{files, unsaved}` for the desk, or `{problem}`. */
export async function copyFromStick(onChosen) {
  const copy = async (stick) => ({
    unsaved: await stick.repl.exec(FACTS.printUnsaved),
    files: await stick.readFolder(FACTS.trialFolder),
  });
  try {
    const port = await choosePort();
    onChosen();
    return await withRunningStick(copy, port, { keepsMemory: true });
  } catch (error) {
    if (error instanceof StickProblem && STICK_PROBLEMS[error.kind]) return { problem: tr(STICK_PROBLEMS[error.kind]) };
    throw error;
  }
}
