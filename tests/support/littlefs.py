"""Real littlefs under the firmware's storage code on CPython, with the power cut at any block write."""

from contextlib import ExitStack, contextmanager
from types import SimpleNamespace
from unittest import mock

from littlefs import LittleFS, LittleFSError

from marble.store import storage
from marblestick.stick.filesystem import Storage

BLOCK = 4096
_SIZES = {"read_size": 32, "prog_size": 32, "lookahead_size": 32, "cache_size": 128}


class _Flash(Storage):
    """Flash that keeps what a cut would leave, halfway through each write and after it."""

    def __init__(self, image):
        super().__init__(buffer=bytearray(image))
        self.cuts = None

    def prog(self, cfg, block, off, data):
        for size in len(data) // 2, len(data):
            super().prog(cfg, block, off, data[:size])
            if self.cuts is not None:
                self.cuts.append(bytes(self.buffer))
        return 0


def _as_on_the_stick(call):
    def translated(*arguments):
        try:
            return call(*arguments)
        except LittleFSError as error:
            raise OSError(-error.code, error.name) from error
        except FileNotFoundError as error:
            raise OSError(2, "ENOENT") from error

    return translated


class _File:
    def __init__(self, file):
        self._file = file

    def __getattr__(self, name):
        return _as_on_the_stick(getattr(self._file, name))

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.close()


class Disk:
    """The stick's geometry, but for the number of blocks."""

    def __init__(self, image=None, blocks=24):
        self._flash = _Flash(image or b"\xff" * BLOCK * blocks)
        count = len(self._flash.buffer) // BLOCK
        self.volume = LittleFS(self._flash, mount=False, block_size=BLOCK, block_count=count, **_SIZES)
        if image is None:
            self.volume.format()
        self.volume.mount()

    @contextmanager
    def mounted(self, *modules):
        """Stand in for `os` and `open` in `marble.store.storage` and in `modules`."""
        volume = self.volume
        calls = {name: getattr(volume, name) for name in ("mkdir", "rename", "remove", "listdir")}
        calls["stat"] = lambda path: (0,) * 6 + (volume.stat(path).size,)
        os = SimpleNamespace(**{name: _as_on_the_stick(call) for name, call in calls.items()})
        open_file = _as_on_the_stick(lambda path, mode: _File(volume.open(path, mode, buffering=0)))
        with ExitStack() as stack:
            for module in storage, *modules:
                stack.enter_context(mock.patch.multiple(module, create=True, os=os, open=open_file))
            yield self

    def cuts_during(self, action):
        """Run `action`, and return a disk for each moment at which the power could have gone."""
        self._flash.cuts = images = []
        action()
        self._flash.cuts = None
        return [Disk(image) for image in images]

    def fill(self):
        """Leave no block free."""
        with self.mounted():
            for number in range(len(self._flash.buffer) // BLOCK):
                try:
                    storage.write(f"data/filler{number}", bytes(BLOCK // 2))
                except OSError:
                    return
        raise AssertionError("the disk did not fill")
