"""The game's page: the firmware on a simulated stick, and the way into Lab for a student."""

import json
import re
from collections.abc import Iterable
from pathlib import Path

from marblestick import staging
from marblestick.assets import bmi270
from marblestick.building import npm
from marblestick.building.imports import imported_names
from marblestick.sim import runtime
from marblestick.text.glyphs import noto_licence
from marblestick.text.roboto import ROBOTO
from marblestick.web.game import home_screen
from marblestick.web.notices import mit_licence
from marblestick.web.pages import Page, module

FOLDER = Path(__file__).parent
WORKER = FOLDER.parent / "marblestick-offline.js"
QR_CODES = npm.Package("uqr", "0.1.3", "5636ef70bfb9f2685d885a4c0fbfe53fec9d6e8346361bd3f149146f1a9ec1af")
_INTERPRETER_HOLDERS = """\
MicroPython: Copyright (c) 2013-2026 Damien P. George
micropython-lib: Copyright (c) 2013, 2014 micropython-lib contributors
Emscripten's runtime: Copyright (c) 2010-2014 Emscripten authors
"""


def page(firmware: staging.Files, other_pages: Iterable[Page]) -> Page:
    files = engine(firmware) | home_screen.files()
    files["qr.js"] = QR_CODES.read("dist/index.mjs")
    files["other_pages.js"] = module([page.address for page in other_pages])
    qr_notice = {"uqr, which makes QR codes": QR_CODES.read("LICENSE").decode()}
    return Page(FOLDER, "", files, engine_notices() | qr_notice)


def engine(firmware: staging.Files) -> staging.Files:
    """Return what firmware.js needs in a page's folder. Modules end in `.js`: not every host knows `.mjs`."""
    files = {"simulator.js": runtime.STICK_MODULE.read_bytes()}
    for name in runtime.INTERPRETER_FILES:
        files[name.replace(".mjs", ".js")] = (runtime.interpreter() / name).read_bytes()
    bridge = {f"bridge/{path.name}": path.read_bytes() for path in sorted(FOLDER.glob("bridge/*.py"))}
    # The site's notices hold the fonts' licences.
    needed = {path: firmware[path] for path in firmware if not path.endswith("-LICENSE.txt")}
    parts = staging.parts(needed | bridge)
    for name, sources in (parts | {"simulator": runtime.device_files()}).items():
        files[f"{name}.bin"] = _bundle(sources)
    return files | {"needs.js": module(_needs(parts))}


def engine_notices() -> dict[str, str]:
    roboto = (ROBOTO / "LICENSE").read_text("utf-8")
    return {
        "MicroPython's WebAssembly build": mit_licence(_INTERPRETER_HOLDERS),
        "Bosch's configuration image for the BMI270": bmi270.NOTICE,
        "The game's letters, rendered from Roboto, copyright Google Inc.": roboto,
        "The game's Chinese characters": noto_licence(),
    }


def _needs(parts: dict[str, staging.Files]) -> dict[str, list[str]]:
    """Return, for each mode, the parts besides "shared" that its modules import."""
    owners = {path.removesuffix(".py").replace("/", "."): part for part in parts for path in parts[part]}

    def imported_by(sources: Iterable[bytes]) -> set[str]:
        names = [name for source in sources for name in imported_names(source)]
        return {owners[name] for name in names if name in owners} - {"shared"}

    imports = {
        part: imported_by(files[path] for path in files if re.match(rf"marble/{part}/.*\.py$", path))
        for part, files in parts.items()
    }
    needs = {}
    for path, source in parts["shared"].items():
        if mode := re.fullmatch(r"marble/scenes/(?!__init__)(\w+)\.py", path):
            needed = imported_by([source])
            for _ in parts:  # No chain of imports is longer than that.
                needed = needed.union(*(imports[part] for part in needed))
            needs[mode[1]] = sorted(needed)
    return needs


def _bundle(sources: staging.Files) -> bytes:
    """Return one line of JSON with each file's size, and then the files. bundles.js reads that.

    Bytecode is a quarter of the size of its source, and starts sooner. WebAssembly runs no native code.
    """
    files = staging.modules(
        {
            path: source.replace(b"@micropython.viper", b"").replace(b"@micropython.native", b"")
            for path, source in sources.items()
        }
    )
    return json.dumps({path: len(files[path]) for path in files}).encode() + b"\n" + b"".join(files.values())
