// A build step, which rewrites the standard library in its folder, with bytecode for the modules that Pyodide loads
// when it starts and when it imports those named. Only Pyodide can make bytecode for its own version of Python.

import { writeFileSync } from "node:fs";
import { argv } from "node:process";
import { loadPyodide } from "./pyodide.mjs";

const PROGRAM = `
import contextlib, importlib.util, io, marshal, sys, zipfile
for name in ${JSON.stringify(argv.slice(2))}:
    with contextlib.suppress(ImportError):
        __import__(name)
old, new = zipfile.ZipFile(next(path for path in sys.path if path.endswith(".zip"))), io.BytesIO()
loaded = {str(getattr(module, "__file__", "")).removeprefix(old.filename + "/") for module in sys.modules.values()}
assert {"os.py", "json/decoder.py"} <= loaded & set(old.namelist()), "Pyodide keeps its library in another way"
header = importlib.util.MAGIC_NUMBER + (1).to_bytes(12, "little")  # it is never checked against a source
with zipfile.ZipFile(new, "w") as archive:
    for name in old.namelist():
        data = old.read(name)
        if name in loaded:
            name, data = name + "c", header + marshal.dumps(compile(data, name, "exec", optimize=2))
        archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
new.getvalue()
`;

const python = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
writeFileSync(new URL("python_stdlib.zip", import.meta.url), python.runPython(PROGRAM).toJs());
