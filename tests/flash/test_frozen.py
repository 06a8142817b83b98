"""Custom images with the game frozen in."""

import csv
import runpy
import shutil
from pathlib import Path

import pytest

from marblestick import paths, staging
from marblestick.sim import Simulator
from marblestick.stick import frozen, layout
from marblestick.stick.device.plan import RECORD
from support import images
from support.fake_stick import FakeStick, flash_with


def evaluate_manifest():
    included, found = [], set()

    def freeze(folder):
        found.update(path.relative_to(folder).as_posix() for path in Path(folder).rglob("*.py"))

    runpy.run_path("manifest.py", {"include": included.append, "freeze": freeze})
    return included, found


def test_the_manifest_freezes_every_module_and_refuses_a_stale_build(command, monkeypatch, tmp_path):
    for folder in "firmware", "lib":
        shutil.copytree(
            paths.CHECKOUT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__pycache__")
        )
    monkeypatch.setattr(paths, "CHECKOUT", tmp_path)
    monkeypatch.chdir(tmp_path / "firmware")
    command("build")
    included, found = evaluate_manifest()
    assert included == ["$(PORT_DIR)/boards/manifest.py"]
    assert found == {path for path in staging.stage() if path.endswith(".py")} | {f"{frozen.MODULE}.py"}
    assert {"main.py", "marble/maze_library.py"} <= found
    for source in Path("main.py"), Path("marble/maze_library.py"):
        source.write_text("COUNT = 0\n")
        with pytest.raises(SystemExit, match=f"{source.name} .* `make build`"):
            evaluate_manifest()


STOCK_PROGRAM = 1_758_064 - 0x10000  # bytes of application in the published 1.28 image
FROZEN_FOR_EACH_MPY_BYTE = 1.5  # with a margin: 0.1.0's 720 kB of .mpy files added 656 kB to the image


def board_table():
    lines = (paths.CHECKOUT / "firmware/board/partitions.csv").read_text().splitlines()
    rows = csv.reader((line for line in lines if not line.startswith("#")), skipinitialspace=True)
    return [(name, int(kind != "app"), int(start, 16), int(size, 16)) for name, kind, _, start, size in rows]


def test_the_frozen_game_fits_the_boards_partition(stage):
    table = board_table()
    assert table[:2] == list(images.STOCK_TABLE[:2])
    assert layout.filesystem_span(images.firmware(table=table)) == layout.FROZEN_FILESYSTEM
    compiled = sum(map(len, staging.modules(frozen.tree(stage)).values()))
    assert STOCK_PROGRAM + compiled * FROZEN_FOR_EACH_MPY_BYTE < table[2][3]


def test_saves_follow_the_filesystem_when_it_moves_either_way(plug, command, installed, tmp_path):
    theirs = {"data/save.json": b"best times", "data/lab/000001.txt": b"trial " * 2000, "notes.txt": b"mine"}
    (tmp_path / "frozen.bin").write_bytes(images.firmware(table=board_table()))
    stick = plug(FakeStick.running(installed | theirs))
    command("flash", "--firmware", tmp_path / "frozen.bin")
    assert layout.filesystem_span(stick.flash) == layout.FROZEN_FILESYSTEM
    assert stick.files().items() >= theirs.items()
    with_frozen_table = bytes(stick.flash)

    stick.hold_power_button()
    command("flash")
    assert layout.filesystem_span(stick.flash) == layout.STOCK_FILESYSTEM
    assert stick.files() == installed | theirs

    stick.hold_power_button()  # another tool writes the stock image, which looks for its files elsewhere
    stick.flash[:] = images.firmware() + with_frozen_table[len(images.firmware()) :]
    command("flash")
    assert stick.files() == installed | theirs


def version(number):
    return {
        "main.py": f"import marble.game\nprint({number}, marble.game.VERSION)\n".encode(),
        "marble/game.py": f"VERSION = {number}\n".encode(),
    }


class FrozenImage:
    """An image in which a folder on `sys.path` stands for the frozen modules, which the simulator lacks."""

    def __init__(self, sources, path):
        self.modules = {f"frozen/{name}": text for name, text in frozen.tree(sources).items()}
        self.modules[f"frozen/{frozen.MODULE}.py"] = self.modules[f"frozen/{frozen.MODULE}.py"].replace(
            b'".frozen"', b'"frozen"'
        )
        self.path = path
        path.write_bytes(images.firmware(b"\0".join([images.MICROPYTHON, *self.modules.values()])))

    def boot(self, files):
        """Return the versions of main.py and of the package that run."""
        with Simulator(files | self.modules) as sim:
            return sim.exec("__import__('sys').path.insert(1, 'frozen'); exec(open('frozen/main.py').read())")

    def answer_on(self, stick):
        launcher = self.modules[f"frozen/{frozen.MODULE}.py"]
        stick.put({f"lib/{frozen.MODULE}.py": launcher})


def test_frozen_and_installed_games_never_shadow_the_one_last_put_there(plug, command, game, tmp_path):
    stick = plug(FakeStick(flash_with()))
    game.update(version(1))
    command("flash")
    stick.put({"data/save.json": b"best times"})
    image = FrozenImage(game | version(2), tmp_path / "custom.bin")
    assert image.boot(stick.files()) == "2 2\n"  # as when some other tool writes the image over old files

    stick.hold_power_button()
    command("flash", "--firmware", image.path)
    assert stick.files().keys() == {"main.py", RECORD, "data/save.json"}
    assert image.boot(stick.files()) == "2 2\n"

    image.answer_on(stick)
    game.update(version(3))
    command("flash")
    assert image.boot(stick.files()) == "3 3\n"
    assert FrozenImage(game | version(4), tmp_path / "next.bin").boot(stick.files()) == "4 4\n"

    game.update(version(2))
    command("flash")
    assert not any(path.startswith("marble/") for path in stick.files())
    assert image.boot(stick.files()) == "2 2\n"
    own_main = b"import marble.game\nprint('mine', marble.game.VERSION)\n"
    assert image.boot(stick.files() | {"main.py": own_main}) == "mine 2\n"


def test_an_image_frozen_with_another_manifest_is_not_shadowed(plug, command, game, tmp_path):
    (tmp_path / "own.bin").write_bytes(images.firmware(images.MICROPYTHON + b"\0marble/maze_library.py\0"))
    stick = plug(FakeStick(flash_with()))
    command("flash", "--firmware", tmp_path / "own.bin")
    assert stick.files().keys() == {"main.py", RECORD}
