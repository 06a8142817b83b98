// The worker, which starts Python and hands each of the page's questions to desk.py.

import createPyodideModule from "./pyodide/pyodide.asm.js";
import { loadPyodide } from "./pyodide/pyodide.js";

const START = `
import pathlib
from marblestick.web.teacher.desk import Desk
Desk({path.stem: path.read_bytes() for path in pathlib.Path("languages").iterdir()}).answer
`;

const started = start();

async function start() {
  const [python, desk] = await Promise.all([
    loadPyodide({ indexURL: new URL("pyodide/", import.meta.url).href, createPyodideModule }),
    fetch(new URL("desk.zip", import.meta.url)).then((response) => response.arrayBuffer()),
  ]);
  python.unpackArchive(desk, "zip");
  return [python, python.runPython(START)];
}

started.then(
  () => postMessage({ id: "start" }),
  (error) => postMessage({ id: "start", fault: String(error) }),
);

addEventListener("message", async ({ data: { id, language, method, values } }) => {
  const [python, answer] = await started;
  const given = python.toPy(values);
  try {
    const found = answer(language, method, given);
    postMessage({ id, ...found.toJs({ dict_converter: Object.fromEntries }) });
    found.destroy();
  } catch (error) {
    postMessage({ id, fault: String(error) });
  }
  given.destroy();
});
