"""Patches to the files of other projects."""

import pytest

from marblestick.building import npm


@pytest.fixture
def package(monkeypatch):
    monkeypatch.setattr(npm.Package, "read", lambda self, path: b"one two two")
    return npm.Package("sample", "1.0.0", "")


def test_a_patch_replaces_its_text(package):
    assert package.patched("index.js", {b"one": b"1", b"two two": b"2"}) == b"1 2"


@pytest.mark.parametrize("text", [b"three", b"two"])
def test_a_patch_that_matches_never_or_twice_fails_the_build(package, text):
    with pytest.raises(ValueError, match=r"no longer matches: index\.js of sample@1\.0\.0"):
        package.patched("index.js", {text: b""})
