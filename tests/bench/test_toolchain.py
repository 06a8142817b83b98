import shutil

import pytest

from bench import debian
from bench.toolchain import Toolchain
from marblestick.errors import UserError


@pytest.fixture
def toolchain(tmp_path, monkeypatch):
    monkeypatch.setenv("MARBLESTICK_CACHE", str(tmp_path))
    monkeypatch.setattr(debian, "native_architecture", lambda: "amd64")
    return Toolchain()


def test_another_system_is_told_what_it_needs(toolchain, monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda program: None)
    with pytest.raises(UserError, match="needs Debian or Ubuntu: `apt-get` is missing"):
        toolchain.set_up()


def test_a_download_that_breaks_off_leaves_nothing_that_looks_finished(toolchain, tmp_path, monkeypatch):
    def break_off(package, release, architecture, root):
        (root / "usr/bin").mkdir(parents=True)
        raise UserError("apt-get failed")

    monkeypatch.setattr(shutil, "which", lambda program: program)
    monkeypatch.setattr(debian, "unpack", break_off)
    with pytest.raises(UserError):
        toolchain.set_up()
    assert not toolchain.is_ready
    assert {path.suffix for path in (tmp_path / "toolchain").iterdir() if path.is_dir()} == {".part"}
