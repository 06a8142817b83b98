"""Freezes the game into your own MicroPython image. Run `make build` first; docs/flashing.md has the steps.

MicroPython's build runs this file from its own folder. It cannot render fonts and levels, so it takes the
game from build/frozen, where `make build` puts them beside the sources and a launcher.
"""

import filecmp
from pathlib import Path

BUILT = Path("../build/frozen")

for folder in Path("."), Path("../lib"):
    for source in folder.glob("*/**/*.py"):
        copy = BUILT / source.relative_to(folder)
        if source.name != "manifest.py" and not (copy.exists() and filecmp.cmp(source, copy, shallow=False)):
            raise SystemExit(
                f"{source} is not as it was last built: run `make build` in Marblestick's folder"
            )

include("$(PORT_DIR)/boards/manifest.py")
freeze(str(BUILT))
