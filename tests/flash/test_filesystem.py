"""Our littlefs images against MicroPython's own littlefs."""

import json
import random
import subprocess

import pytest

from bench.toolchain import Toolchain
from marblestick.errors import UserError
from marblestick.stick import agent, filesystem
from marblestick.stick.device.plan import INCOMING, RECORD, digest
from marblestick.stick.game import Game
from support.littlefs import Disk

FILES = {
    "main.py": b"old",
    "new/0": b"new",
    "marble/gone/a.mpy": random.Random(1).randbytes(40_000),
    "é": b"",
}

# As the ESP32 port mounts its partition: no parameters but the device's own.
MOUNT = """
import os, sys, vfs
class Partition:
    file, writes, erases = open("image", "r+b"), 0, 0
    def readblocks(self, block, buffer, offset=0):
        self.file.seek(4096 * block + offset)
        self.file.readinto(buffer)
    def writeblocks(self, block, buffer, offset=0):
        stored = bytearray(len(buffer))
        self.readblocks(block, stored, offset)
        assert stored == b"\\xff" * len(buffer)
        self.writes += 1
        self.file.seek(4096 * block + offset)
        self.file.write(buffer)
    def ioctl(self, operation, block):
        if operation == 6:
            self.erases += 1
            self.file.seek(4096 * block)
            self.file.write(b"\\xff" * 4096)
        return {4: 1536, 5: 4096}.get(operation, 0)
class flashbdev:
    bdev = Partition()
sys.modules["flashbdev"] = flashbdev
def mount_as_stock():
    vfs.umount("/")
    vfs.mount(vfs.VfsLfs2(flashbdev.bdev), "/")
mount_as_stock()
"""


needs_qemu = pytest.mark.skipif(
    not Toolchain().is_ready, reason="needs QEMU: run `python -m bench.toolchain`"
)


def run_on(image, source, folder):
    """Return what `source` prints, with the agent's functions at hand and `image` as the root."""
    (folder / "image").write_bytes(image)
    command = [*Toolchain().command(heap_kb=1024), "-c", MOUNT + agent.program() + source]
    return subprocess.run(command, cwd=folder, capture_output=True, check=True).stdout


@needs_qemu
def test_micropython_mounts_our_image_and_we_read_what_it_writes(tmp_path):
    moves = [("new/0", "main.py"), ("marble/gone/a.mpy", "data/a")]
    writes = [
        f"answer({json.dumps(call)!r})" for call in agent.calls_to_write("own/b", FILES["marble/gone/a.mpy"])
    ]
    source = "\n".join([f"rearrange({moves})", *writes, "print(sorted(os.listdir()))"])
    printed = run_on(filesystem.pack(FILES, 1536 * 4096), source, tmp_path)
    assert b"\n['data', 'main.py', 'own', " in printed
    expected = {
        "main.py": b"new",
        "data/a": FILES["marble/gone/a.mpy"],
        "own/b": FILES["marble/gone/a.mpy"],
        "é": b"",
    }
    assert filesystem.unpack((tmp_path / "image").read_bytes()) == expected


@needs_qemu
@pytest.mark.parametrize(
    ("boot", "free", "is_quick"),
    [(b"# as MicroPython makes it\n", 0xFF, True), (b"", 0, True), (b"log = open('log', 'a')", 0xFF, False)],
)
def test_an_update_writes_in_large_pieces_what_the_stock_mount_would_have(boot, free, is_quick, tmp_path):
    theirs = {"boot.py": boot, "data/save.json": b"best times" * 30}
    small = random.Random(3).randbytes(512)
    game = {"marble/big.pack": FILES["marble/gone/a.mpy"], "marble/small.mpy": small}
    offer = Game({}).offer() | {"files": [(path, digest(contents)) for path, contents in game.items()]}
    writes = [call for path in game for call in agent.calls_to_write(INCOMING + path, game[path])]
    calls = [["begin_update", offer, None, None], *writes, ["finish_update"]]
    source = "".join(f"answer({json.dumps(call)!r})\n" for call in calls) + (
        f"mount_as_stock()\nstored = [digest_of_parts(_parts(path)) for path in {list(game)}]\n"
        "print(json.dumps([flashbdev.bdev.writes, flashbdev.bdev.erases, stored]))"
    )
    image = filesystem.pack(theirs, 1536 * 4096)
    blocks = [image[start : start + 4096] for start in range(0, len(image), 4096)]
    image = b"".join(bytes([free]) * 4096 if block == b"\xff" * 4096 else block for block in blocks)
    count, erases, stored = json.loads(run_on(image, source, tmp_path).splitlines()[-1])
    image = (tmp_path / "image").read_bytes()
    assert stored == [digest(contents) for contents in game.values()]
    assert filesystem.unpack(image) | {RECORD: b""} == theirs | game | {RECORD: b""}
    assert image.index(small) % 4096 == 0  # in a block of its own, and not in its folder's log
    assert (count < 100, erases < 10) == (is_quick, is_quick and free == 0xFF)


BYSTANDERS = {"data/ghosts/1": b"a", "data/lab": b"trials", "data/save.json": b"best times"}


@pytest.fixture
def cut_inside_a_rename():
    """Return the image just before the rename's last write."""
    volume, cuts = Disk(filesystem.pack(BYSTANDERS | {"data/draft": b"ghost"}, 1536 * 4096)).volume, []
    program = volume.context.prog
    volume.context.prog = lambda *write: cuts.append(bytes(volume.context.buffer)) or program(*write)
    volume.rename("data/draft", "data/ghosts/2")
    return cuts[-1]


def test_an_unfinished_rename_hides_no_file_in_an_image(cut_inside_a_rename):
    assert filesystem.unpack(cut_inside_a_rename) == BYSTANDERS | {"data/ghosts/2": b"ghost"}


def test_a_folders_log_holds_no_history():
    """Creating a file logs its name, then an empty file, then its contents, each padded to 32 bytes."""
    files = {f"marble/module_{number:02}.mpy": bytes(200) for number in range(20)}
    image = filesystem.pack(files, 64 * 4096)
    blocks = [image[start : start + 4096] for start in range(0, len(image), 4096)]
    log = max((block for block in blocks if b"module_19" in block), key=lambda block: block[:4][::-1])
    assert log.index(b"module_19") - log.index(b"module_00") < 20 * 32


def test_files_that_do_not_fit():
    with pytest.raises(UserError, match="no room"):
        filesystem.pack(FILES, 8 * 4096)


def test_a_damaged_image_gives_what_is_left_and_never_an_error():
    generator = random.Random(2)
    whole = filesystem.pack(FILES, 24 * 4096)
    outcomes = set()
    for _ in range(100):
        image = bytearray(whole)
        for block in generator.sample(range(24), 4):
            image[4096 * block : 4096 * (block + 1)] = generator.randbytes(4096)
        left = filesystem.unpack(bytes(image))
        assert left.keys() <= FILES.keys()
        outcomes.add(len(left))
    assert {0, len(FILES)} < outcomes
