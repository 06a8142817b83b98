"""The flashed filesystem, whose modules lie in packs, on MicroPython's own littlefs."""

import random
import re

import pytest

from bench.rig import Rig
from marblestick import staging
from marblestick.building import packing
from marblestick.sim import FirmwareError
from support.kernels import needs_qemu

# A file can replace these built-in modules, so MicroPython looks for one.
EXTENSIBLE = (
    "array|binascii|collections|errno|hashlib|heapq|io|json|machine|os|platform|random|re|select|struct|time"
)


def changed(stage, path):
    old, new = staging.compiled(stage), staging.compiled(stage | {path: stage[path] + b"CHANGED = 1\n"})
    return [re.sub(r"-\w+", "", name) for name in new if new[name] != old.get(name)]


def test_a_change_touches_one_pack_and_then_the_index(stage):
    assert changed(stage, "marble/lab/code.py") == ["marble/lab.pack", "marble/__init__.mpy"]
    assert changed(stage, "marble/maze_library.py") == ["marble/maze_library.mpy"]


def test_the_libraries_and_the_owners_things_are_loose_files(stage):
    sources = stage | {"own/levels.py": b"WORLDS = ()"}
    loose = {path: source for path, source in sources.items() if not path.startswith("marble/")}
    assert staging.compiled(sources).items() > staging.modules(loose).items()


@pytest.mark.parametrize("mode", ["hill_climb", "lab_two", "maze3"])
def test_a_mode_with_any_id_has_a_part_of_its_own(stage, mode):
    own = {f"marble/{mode}/rules.py": b"", f"marble/assets/{mode}_art.py": b""}
    parts = staging.parts(stage | own | {f"marble/scenes/{mode}.py": b""})
    assert parts[mode] == own
    assert parts["lab"] == staging.parts(stage)["lab"]


def test_no_built_in_module_is_searched_for(stage):
    used = re.findall(rf"^(?:from|import) ({EXTENSIBLE})\b", b"".join(stage.values()).decode("latin-1"), re.M)
    listed = re.search(r'_BUILT_IN = "(.*)"', stage["marble/packs.py"].decode())[1]
    assert set(used) <= set(listed.split())


@needs_qemu
def test_everything_imports_without_main_py_and_after_the_flash_has_changed(stage):
    with Rig(stage | {"own/levels.py": b"WORLDS = ()"}) as rig:
        rig.exec("import mazes, sticks3.board, marble, os")
        assert rig.eval("mazes.__file__, sticks3.board.__file__") == [
            "mazes/__init__.mpy",
            "sticks3/board.mpy",
        ]
        rig.exec("""
for number in range(60):  # so many that the folder of the packs is moved and split
    with open(f"marble/{number}", "w") as file:
        file.write("x" * 100)
""")
        for path in stage:
            if path.endswith(".py") and path not in ("main.py", "marble/packs.py"):
                rig.exec(f"import {path.removesuffix('.py').removesuffix('/__init__').replace('/', '.')}")
        rig.exec("import own.levels")
        assert rig.eval("marble.game.__file__") == "/packed/marble/game.mpy"
        with pytest.raises(FirmwareError, match="ImportError"):
            rig.exec("import marble.nothing")
        rig.boot()


@needs_qemu
def test_constants_that_were_moved_out_of_a_module_come_back_unchanged(stage):
    chance = random.Random(1)
    blobs = [chance.randbytes(size) for size in (0, 255, 256, 5000, 300)]
    source = f"import marble.assets.logo\nA = {tuple(blobs[:3])}\nB = {{1: [{blobs[3]}], 2: {blobs[4]}}}"
    with Rig(stage | {"marble/assets/sample.py": source.encode()}) as rig:
        rig.exec("from marble.assets.sample import A, B")
        assert [rig.eval(name) for name in ("A[0]", "A[1]", "A[2]", "B[1][0]", "B[2]")] == blobs


@needs_qemu
def test_a_loaded_module_is_imported_again_in_every_form(stage):
    with Rig(stage) as rig:
        for _ in range(2):
            rig.exec("import marble.rules.ghost, marble.rules.idle as idle, time")
            rig.exec("from marble.rules import run; from marble.rules.ghost import Track")
            assert rig.eval("[each.__name__ for each in (marble, idle, run, Track)]") == [
                "marble",
                "marble.rules.idle",
                "marble.rules.run",
                "Track",
            ]


def test_a_pack_holds_modules_in_the_order_in_which_they_are_imported():
    sources = {
        "a/__init__.py": b"",
        "a/unused.py": b"",
        "a/last.py": b"from a import first",
        "a/inner.py": b"",
        "a/middle.py": b"from a.inner import thing",
        "a/first.py": b"import os\nfrom a import (\n    middle as other,\n    last,\n)",
    }
    names = [path[2:-3] for path in packing.in_import_order(sources, ["a", "a.first"])]
    assert names == ["__init__", "first", "middle", "inner", "last", "unused"]
