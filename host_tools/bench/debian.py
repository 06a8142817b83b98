"""Debian packages unpacked into a folder, by any user, on Debian or Ubuntu. The system is left as it was."""

import os
import re
import subprocess
import tempfile
from pathlib import Path

from marblestick.errors import UserError

_KEYRING = "usr/share/keyrings/debian-archive-keyring.gpg"
_TEMPLATE = "usr/share/python-apt/templates/Debian.info"

# The system's proxy settings still apply; its sources, state and hooks do not.
_CONFIGURATION = """
#clear APT::Update;
#clear APT::Architectures;
#clear DPkg;
APT::Architecture "{architecture}";
APT::Architectures {{ "{architecture}"; }};
APT::Default-Release "";
APT::Install-Recommends "false";
Acquire::Languages "none";
Acquire::Retries "3";
Debug::NoLocking "true";
Dir::Cache "{folder}";
Dir::State "{folder}";
Dir::State::status "{folder}/empty";
Dir::Etc::Preferences "{folder}/empty";
Dir::Etc::PreferencesParts "{folder}/none";
Dir::Etc::SourceList "{folder}/sources.list";
Dir::Etc::SourceParts "{folder}/none";
"""


def run(*command: str | Path, folder: Path | None = None) -> str:
    """Return a program's output, or raise one line about its failure."""
    environment = {**os.environ, "LC_ALL": "C"}
    result = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, check=False)
    if result.returncode:
        lines = result.stderr.strip().splitlines() or [f"exit status {result.returncode}"]
        cause = next((line for line in lines if line.startswith("E:")), lines[-1])
        raise UserError(f"{Path(command[0]).name} failed: {cause}")
    return result.stdout


def native_architecture() -> str:
    return run("dpkg", "--print-architecture").strip()


def unpack(package: str, release: str, architecture: str, root: Path) -> None:
    """Put `package` and all that it depends on under `root`, checked against Debian's signature."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for part in ("lists/partial", "archives/partial", "none"):
            (folder / part).mkdir(parents=True)
        (folder / "empty").touch()
        keyring = _system_file(_KEYRING, "debian-archive-keyring", folder)
        source = f"deb [signed-by={keyring}] {_mirror(folder)} {release} main\n"
        (folder / "sources.list").write_text(source)
        (folder / "apt.conf").write_text(_CONFIGURATION.format(folder=folder, architecture=architecture))
        apt = ("apt-get", "-c", str(folder / "apt.conf"), "--yes")
        run(*apt, "update", "--error-on=any")
        run(*apt, "install", "--download-only", package)
        for archive in sorted((folder / "archives").glob("*.deb")):
            run("dpkg", "--extract", archive, root)


def _mirror(scratch: Path) -> str:
    """Return this system's Debian mirror. On Ubuntu it is the default that apt's templates name."""
    if chosen := os.environ.get("MARBLESTICK_DEBIAN_MIRROR"):
        return chosen
    used = run("apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian", "Identifier: Packages")
    if used:
        return used.split()[0]
    template = _system_file(_TEMPLATE, "python-apt-common", scratch).read_text()
    if named := re.search(r"^BaseURI: (\S+/debian/?)$", template, re.MULTILINE):
        return named[1]
    raise UserError("found no Debian mirror: set MARBLESTICK_DEBIAN_MIRROR to the address of one")


def _system_file(path: str, package: str, scratch: Path) -> Path:
    """Return a file of one of this system's own packages, which need not be installed."""
    if Path("/", path).exists():
        return Path("/", path)
    try:
        run("apt-get", "download", package, folder=scratch)
    except UserError as error:
        raise UserError(f"{error}; run `sudo apt-get update` and try again") from error
    run("dpkg", "--extract", next(scratch.glob(f"{package}_*.deb")), scratch / package)
    return scratch / package / path
