"""32-bit MicroPython under QEMU, kept in the cache. `python -m bench.toolchain` sets it up."""

import hashlib
import shutil
import sys
from pathlib import Path

from filelock import FileLock

from bench import debian
from marblestick import paths
from marblestick.errors import UserError

ARCHITECTURE = "armv7m"  # what mpy-cross calls the Thumb-2 code that this interpreter loads

_PLUGIN_SOURCE = Path(__file__).with_name("counter.c")
_PROGRAMS = {"apt-get": "Debian or Ubuntu", "dpkg": "Debian or Ubuntu", "cc": "a C compiler (package gcc)"}


class Toolchain:
    """Debian 13's MicroPython, and Debian 12's QEMU: later ones are linked statically and load no plugin."""

    def __init__(self) -> None:
        self._folder = paths.cache_dir() / "toolchain"
        self._qemu = self._folder / "qemu-bookworm"
        self._micropython = self._folder / "micropython-trixie"
        self._plugin = (
            self._folder / f"counter-{hashlib.sha256(_PLUGIN_SOURCE.read_bytes()).hexdigest()[:8]}.so"
        )

    @property
    def is_ready(self) -> bool:
        return all(part.exists() for part in (self._qemu, self._micropython, self._plugin))

    def set_up(self) -> None:
        if self.is_ready:
            return
        for program, need in _PROGRAMS.items():
            if not shutil.which(program):
                raise UserError(f"estimating the stick's speed needs {need}: `{program}` is missing")
        print(f"Setting up QEMU and 32-bit MicroPython in {self._folder} ...", file=sys.stderr)
        self._folder.mkdir(parents=True, exist_ok=True)
        with FileLock(self._folder / "lock"):
            _unpack("qemu-user", "bookworm", debian.native_architecture(), self._qemu, "qemu-arm")
            _unpack("micropython", "trixie", "armhf", self._micropython, "micropython")
            draft = self._plugin.with_suffix(".part")
            debian.run("cc", "-O2", "-shared", "-fPIC", "-nostdlib", "-o", draft, _PLUGIN_SOURCE)
            draft.replace(self._plugin)

    def command(self, heap_kb: int, counter: str | None = None) -> list[str]:
        """Return the command that starts MicroPython. Instructions are counted into the file `counter`."""
        libraries = next((self._qemu / "usr/lib").glob("*-linux-gnu"))
        loader = next(libraries.glob("ld-linux*"))
        qemu = [loader, "--library-path", libraries, self._qemu / "usr/bin/qemu-arm", "-L", self._micropython]
        if counter:
            qemu += ["-plugin", f"{str(self._plugin).replace(',', ',,')},shared={counter}"]
        return [*map(str, qemu), str(self._micropython / "usr/bin/micropython"), "-X", f"heapsize={heap_kb}k"]


def _unpack(package: str, release: str, architecture: str, root: Path, program: str) -> None:
    """Make `root` hold one program and its libraries. It appears whole or not at all."""
    if root.exists():
        return
    draft = root.with_suffix(".part")
    shutil.rmtree(draft, ignore_errors=True)
    debian.unpack(package, release, architecture, draft)
    for other in (draft / "usr/bin").iterdir():
        if other.name != program:
            other.unlink()
    if (draft / "lib").exists():
        shutil.copytree(draft / "lib", draft / "usr/lib", symlinks=True, dirs_exist_ok=True)
        shutil.rmtree(draft / "lib")
    (draft / "lib").symlink_to("usr/lib")
    draft.rename(root)


if __name__ == "__main__":
    try:
        Toolchain().set_up()
    except UserError as error:
        sys.exit(f"marblestick: {error}")
