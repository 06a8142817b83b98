"""The two reusable packages, laid out for `mpremote mip install`."""

import json
from importlib.metadata import version

from marblestick.staging import Files

PACKAGES = ("sticks3", "mazes")


def files(sources: Files) -> Files:
    """Give each package a folder with a `package.json`. Bosch's image is among the staged `sources`."""
    laid_out = {}
    for package in PACKAGES:
        # GitHub Pages may hide a file whose name begins with an underscore.
        served = {
            path: path.replace("/__init__", "/init") for path in sources if path.startswith(f"{package}/")
        }
        urls = [[path, name.removeprefix(f"{package}/")] for path, name in served.items()]
        listing = {"version": version("marblestick"), "urls": urls}
        laid_out[f"{package}/package.json"] = json.dumps(listing, indent=1).encode()
        laid_out |= {name: sources[path] for path, name in served.items()}
    return laid_out
