"""Where things are, in a checkout and in an installed package. Nothing is written into the latter."""

import os
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).resolve().parent
PACKAGES = ("marble", "mazes", "sticks3")  # those that run on the stick
_ROOT = PACKAGE.parents[1]
CHECKOUT = _ROOT if PACKAGE.parent.name == "host_tools" and (_ROOT / "firmware").is_dir() else None


def user_path(text: str) -> Path:
    """Convert a typed path. A `~` is not yet expanded after `--option=`, from make or in the environment."""
    return Path(os.path.expanduser(text))  # pathlib's own raises on a name such as Excel's ~$class.xlsx


def data_dir() -> Path:
    """Return the folder for what the user would miss: backups and replaced libraries."""
    return user_path(os.environ.get("MARBLESTICK_DATA") or platformdirs.user_data_dir("marblestick", False))


def cache_dir() -> Path:
    """Return the folder for what can be fetched or made again."""
    return user_path(os.environ.get("MARBLESTICK_CACHE") or platformdirs.user_cache_dir("marblestick", False))


def main_file() -> Path:
    return (CHECKOUT or PACKAGE) / "firmware" / "main.py"


def package_dir(name: str) -> Path:
    """Return the source folder of `marble`, `mazes` or `sticks3`."""
    if CHECKOUT is None:
        return PACKAGE.parent / name
    return CHECKOUT / ("firmware" if name == "marble" else "lib") / name


def own_library() -> Path:
    """Return the file that `marblestick mazes` writes."""
    return (package_dir("marble") if CHECKOUT else data_dir()) / "maze_library.py"


def active_library() -> Path:
    """Return the maze library that gets built: the user's own, or else the stock one."""
    own = own_library()
    return own if own.exists() else package_dir("marble") / "maze_library.py"
