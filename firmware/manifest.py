"""The manifest that freezes the game into a MicroPython image. docs/flashing.md has the steps.

MicroPython's build runs this file from its own folder. It cannot render fonts and levels, so it takes the
game from build/frozen, where `make build` puts them beside the sources and a launcher.
"""

import filecmp
from pathlib import Path

BUILT = Path("../build/frozen")


def refuse(source: Path) -> None:
    raise SystemExit(f"{source} is not as it was last built: run `make build` in Marblestick's folder")


for folder in Path("."), Path("../lib"):
    for source in folder.glob("*/**/*.py"):
        copy = BUILT / source.relative_to(folder)
        if source.name != "manifest.py" and not (copy.exists() and filecmp.cmp(source, copy, shallow=False)):
            refuse(source)

main = Path("main.py")  # the launcher holds it as a string
if repr(main.read_bytes().decode()) not in (BUILT / "marblestick_frozen.py").read_text("utf-8"):
    refuse(main)

include("$(PORT_DIR)/boards/manifest.py")
freeze(str(BUILT))
