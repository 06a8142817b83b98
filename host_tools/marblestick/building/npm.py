"""Pinned npm packages, fetched once for each machine."""

import hashlib
import shutil
import subprocess
import tarfile
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from marblestick import paths
from marblestick.errors import UserError


def program(name: str) -> str:
    """Return the path of `node` or `npm`."""
    found = shutil.which(name)
    if found is None:
        raise UserError(
            f"The simulator needs Node.js, and {name} is missing: get it from https://nodejs.org/"
        )
    return found


@dataclass(frozen=True)
class Package:
    """One version of a package. `sha256` is the digest of the archive that `npm pack` writes."""

    name: str
    version: str
    sha256: str

    def __str__(self) -> str:
        return f"{self.name}@{self.version}"

    def read(self, path: str) -> bytes:
        """Return one file of the package, such as `dist/index.mjs`."""
        folder = paths.cache_dir() / "npm" / self.sha256[:16]
        if not folder.exists():
            folder.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(folder.with_suffix(".lock")):
                if not folder.exists():
                    self._fetch(folder)
        return (folder / path).read_bytes()

    def patched(self, path: str, changes: Mapping[bytes, bytes]) -> bytes:
        """Return one file with each key of `changes` replaced. Fail unless each is there exactly once."""
        contents = self.read(path)
        for old, new in changes.items():
            if (count := contents.count(old)) != 1:
                raise ValueError(f"A patch no longer matches: {path} of {self} holds {old!r} {count} times")
            contents = contents.replace(old, new)
        return contents

    def _fetch(self, folder: Path) -> None:
        """Download through npm, so that the user's registry and proxy settings hold."""
        command = [program("npm"), "pack", "--silent", "--prefer-offline", "--fetch-retries=1", str(self)]
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            subprocess.run(command, cwd=scratch, capture_output=True, check=False)
            archive = next(Path(scratch).glob("*.tgz"), None)
            if archive is None:
                raise UserError(f"npm could not fetch {self}: check the network and try again.")
            if hashlib.sha256(archive.read_bytes()).hexdigest() != self.sha256:
                raise UserError(
                    f"The {self} that npm fetched is not the published one: check npm's registry."
                )
            with tarfile.open(archive) as package:
                for member in package:
                    if contents := package.extractfile(member):
                        path = Path(scratch, member.name)
                        path.parent.mkdir(parents=True, exist_ok=True)
                        path.write_bytes(contents.read())
            Path(scratch, "package").rename(folder)
