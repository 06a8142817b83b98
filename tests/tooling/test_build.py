import ast
import os
import re
from pathlib import Path

import pytest

from marblestick import cli, paths, staging
from marblestick.building import making
from marblestick.errors import UserError
from marblestick.files.atomic import write_atomically


def tree(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*.*")}


def imported(source):
    """Return the top-level modules that a file imports when it runs."""
    tree = ast.parse(source)
    tree.body = [node for node in tree.body if not ast.unparse(node).startswith("if TYPE_CHECKING")]
    names = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            names.add(node.module)
    return {name.split(".")[0] for name in names}


def test_imports_point_one_way(stage):
    for path, source in stage.items():
        if path.endswith(".py") and "/assets/" not in path:
            package, names = path.split("/")[0], imported(source)
            assert not names & {"marblestick", "typing", "__future__"}, path
            assert "machine" not in names or package == "sticks3", path
            assert package in ("marble", "main.py") or not names & set(staging.PACKAGES) - {package}, path
            assert "/rules/" not in path or not names & {"micropython", "framebuf", "os", "time"}, path


@pytest.fixture
def sources(monkeypatch):
    """Put a few files in place of the game's."""
    files = {"main.py": b"", "marble/old/gone.py": b"", "sticks3/bmi270_image.py": b""}
    monkeypatch.setattr(staging, "stage", lambda: dict(files))
    return files


@pytest.mark.parametrize("options", [[], ["--out", "build"]])
def test_a_build_replaces_and_removes_only_its_own_files(sources, tmp_path, monkeypatch, capsys, options):
    monkeypatch.setattr(paths, "CHECKOUT", tmp_path)
    monkeypatch.chdir(tmp_path)
    assert cli.main(["build", *options]) == 0
    Path("build/fs/mine.py").write_bytes(b"mine")
    sources["marble/new.py"] = sources.pop("marble/old/gone.py")
    sources["main.py"] = b"VERSION = 2"
    assert cli.main(["build", *options]) == 0
    assert tree(Path("build/stage")) == sources and not Path("build/fs/marble/old").exists()
    assert tree(Path("build/fs")) == staging.compiled(sources) | {"mine.py": b"mine"}

    Path("build/fs/main.py").write_bytes(b"edited")
    before = tree(Path("build"))
    sources["main.py"] = b"VERSION = 3"
    assert cli.main(["build", *options]) == 1 and tree(Path("build")) == before
    assert "main.py is in the way" in capsys.readouterr().err


def test_a_build_with_no_inventory_is_moved_aside_whole(sources, tmp_path):
    old = {"sticks3/bmi270_image.mpy": b"old", "marble/shared-1.pack": b"old", "mine.py": b"mine"}
    staging.write_tree(old, tmp_path / "fs")
    assert cli.main(["build", "--out", str(tmp_path)]) == 0
    assert (tree(tmp_path / "fs-old"), tree(tmp_path / "fs")) == (old, staging.compiled(sources))


def test_a_build_for_arm_differs_only_in_its_machine_code(stage, tmp_path, monkeypatch):
    monkeypatch.setattr(staging, "stage", lambda: stage)
    assert cli.main(["build", "--arch", "armv7m", "--out", str(tmp_path / "new")]) == 0
    arm, stick = tree(tmp_path / "new" / "fs"), staging.compiled(stage)
    assert arm == staging.compiled(stage, "armv7m") != stick
    assert arm["sticks3/board.mpy"] == stick["sticks3/board.mpy"]


def test_an_installed_build_leaves_another_projects_files_alone(sources, tmp_path, monkeypatch):
    monkeypatch.setattr(paths, "CHECKOUT", None)
    monkeypatch.chdir(tmp_path)
    staging.write_tree({"fs/main.py": b"theirs"}, Path("build"))
    assert cli.main(["build"]) == 1
    assert tree(Path("build")) == {"fs/main.py": b"theirs"}


def test_a_maker_runs_again_only_when_something_that_it_read_has_changed(tmp_path, monkeypatch):
    package = tmp_path / "marblestick"
    (package / "data").mkdir(parents=True)
    (package / "helper.py").write_text("SUFFIX = b'!'")
    (package / "maker.py").write_text(f"""
import os, pathlib, helper
from marblestick import paths
paths.PACKAGE = pathlib.Path({str(package)!r})
def modules():
    made = {{path.name: path.read_bytes() + helper.SUFFIX for path in (paths.PACKAGE / "data").glob("*")}}
    return made | {{"run": os.urandom(8)}}
""")
    monkeypatch.syspath_prepend(package)
    monkeypatch.setenv("MARBLESTICK_CACHE", str(tmp_path / "cache"))
    first = making.made_by("maker")
    (package / "unread.py").touch()
    assert making.made_by("maker") == first
    for path, text, made in (
        ("data/a", "new", b"new!"),
        ("data/a", "changed", b"changed!"),
        ("helper.py", "SUFFIX = b'??'", b"changed??"),
    ):
        (package / path).write_text(text)
        assert making.made_by("maker")["a"] == made


def test_no_part_imports_the_assets_of_another(stage):
    parts = staging.parts(stage)
    assert parts.keys() >= {"shared", "classic", "journey", "lab", "screensaver"}
    assert sum(map(len, parts.values())) == len(stage)
    for files in parts.values():
        for path, source in files.items():
            for one, several in re.findall(r"from marble\.assets(?:\.(\w+))? import (.*)", source.decode()):
                for name in [one] if one else re.findall(r"(\w+)(?: as \w+)?", several):
                    assert f"marble/assets/{name}.py" in files | parts["shared"], path


def test_a_tilde_in_the_environment_is_the_home_folder(monkeypatch):
    monkeypatch.setenv("MARBLESTICK_DATA", "~/data")
    monkeypatch.setenv("MARBLESTICK_CACHE", "~/cache")
    assert (paths.data_dir(), paths.cache_dir()) == (Path.home() / "data", Path.home() / "cache")


def test_the_version_is_the_newest_in_the_changelog(capsys):
    newest = re.search(r"^## (\S+)", (paths.CHECKOUT / "CHANGELOG.md").read_text("utf-8"), re.MULTILINE)[1]
    with pytest.raises(SystemExit, match="0"):
        cli.main(["--version"])
    assert capsys.readouterr().out == f"marblestick {newest}\n"


def test_a_kernel_that_the_stick_could_not_run_fails_the_build():
    source = b"@micropython.viper\ndef add(a: int, b: object):\n    return a + b\n"
    with pytest.raises(UserError, match=r"bad\.py does not compile.*ViperTypeError"):
        staging.compiled({"bad.py": source})


def test_what_only_annotations_need_is_not_flashed(stage):
    assert b"collections.abc" in stage["marble/game.py"]
    assert not [path for path, contents in staging.compiled(stage).items() if b"collections.abc" in contents]


@pytest.mark.parametrize("command", cli.COMMANDS)
def test_every_command_has_help_and_refuses_an_unknown_option_in_one_line(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        cli.main([command, "--help"])
    assert f"marblestick {command}" in capsys.readouterr().out
    with pytest.raises(SystemExit, match="2"):
        cli.main([command, "--no-such-option"])
    assert len(capsys.readouterr().err.splitlines()) == 1


def test_a_write_that_fails_leaves_the_old_file_and_no_other(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    path = tmp_path / "kept"
    path.write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="kept"):
        write_atomically(path, b"new")
    assert [(file.name, file.read_bytes()) for file in tmp_path.iterdir()] == [("kept", b"old")]
