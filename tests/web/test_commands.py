"""`marblestick site` and `marblestick play`, without a browser."""

import http.client
import json
import posixpath
import re
import shutil
import time
import webbrowser
from urllib.parse import urlsplit

import pytest

from marblestick import cli, paths, staging
from marblestick.commands import play
from marblestick.errors import UserError
from marblestick.stick import own
from marblestick.web import server, site

PAGES = (".", "teacher", "install", "editor")


@pytest.fixture(autouse=True)
def quick_stage(monkeypatch, stage):
    monkeypatch.setattr(staging, "stage", lambda: stage)
    monkeypatch.setattr(own, "files", lambda args: {"own/levels": f"levels from {args.levels}".encode()})


def tree(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def fetch(address, path):
    connection = http.client.HTTPConnection(urlsplit(address).netloc)
    connection.request("GET", path)
    with connection.getresponse() as response:
        return response.status, response.getheader("Content-Type"), response.read()


def test_a_site_holds_the_firmware_and_the_notices(tmp_path, stage):
    assert cli.main(["site", str(tmp_path / "new" / "site"), "--levels", "mine"]) == 0
    files = tree(tmp_path / "new" / "site")
    bundles = b"".join(files[name] for name in files if name.endswith(".bin"))
    for path, contents in staging.modules(
        {"marble/maze_library.py": stage["marble/maze_library.py"]}
    ).items():
        assert path.encode() in bundles and contents in bundles
    assert b"levels from mine" in bundles
    for holder in (
        b"Damien P. George",
        b"Bosch Sensortec",
        b"Roboto",
        b"Apache License",
        b"Open Font",
        b"Nayuki",
    ):
        assert holder in files["marblestick/notices.txt"]
    assert (paths.CHECKOUT / "LICENSE").read_bytes().splitlines()[2] in files["marblestick/notices.txt"]
    linked = re.findall(r'(?:href|src)="(.*?)"', files["index.html"].decode())
    assert {posixpath.normpath(name.partition("#")[0]) for name in linked} <= {*PAGES, *files}


def test_a_newer_site_replaces_only_what_the_older_one_wrote(tmp_path):
    site.write(
        {"index.html": b"old\n", "marblestick/old/gone.js": b"old", "marblestick/edited.js": b"old"}, tmp_path
    )
    own = {"CNAME": b"mine", "marblestick/notes.txt": b"mine", "marblestick/edited.js": b"mine"}
    for name, contents in (own | {"index.html": b"old\r\n"}).items():
        (tmp_path / name).write_bytes(contents)
    site.write({"index.html": b"new"}, tmp_path)
    files = tree(tmp_path)
    assert json.loads(files.pop("marblestick/inventory.json"))["format"] == 1
    assert files == own | {"index.html": b"new"}
    assert not (tmp_path / "marblestick" / "old").exists()


@pytest.mark.parametrize(
    "name", ["index.html", "marblestick/notices.txt", "marblestick/inventory.json", "marblestick"]
)
def test_a_file_in_the_way_stops_the_site_before_anything_is_written(tmp_path, capsys, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_bytes(b"mine")
    assert cli.main(["site", str(tmp_path)]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert str(tmp_path / name) in line
    assert tree(tmp_path) == {name: b"mine"}


@pytest.mark.parametrize("opens", [True, False])
def test_play_serves_the_site_on_loopback_until_ctrl_c(monkeypatch, capsys, opens):
    opened, answers = [], []

    def visit_and_interrupt(seconds):
        (address,) = re.findall(r"http://127\.0\.0\.1:\d+/", capsys.readouterr().out)
        assert opened == [address] * opens
        wasm = re.search(r'href="(.*wasm)"', fetch(address, "/?code=JJLMV")[2].decode())[1]
        answers.extend(fetch(address, path)[:2] for path in (f"/{wasm}", "/marblestick/../../pyproject.toml"))
        raise KeyboardInterrupt

    monkeypatch.setattr(webbrowser, "open", opened.append)
    monkeypatch.setattr(time, "sleep", visit_and_interrupt)
    assert cli.main(["play", "--port", "0", *["--no-browser"] * (not opens)]) == 0
    assert answers[0] == (200, "application/wasm") and answers[1][0] == 404


def test_a_reload_shows_the_drawings_as_they_are_now_or_what_is_wrong_with_them(monkeypatch, capsys):
    drawing, seen = ["first"], []

    def own_files(args):
        if drawing == ["broken"]:
            raise UserError("mine/one.txt, line 3: there is no <goal>")
        return {"own/levels": f"the {drawing[0]} drawing".encode()}

    def edit_and_reload(seconds):
        (address,) = re.findall(r"http://\S+/", capsys.readouterr().out)
        drawing[0] = "broken"
        seen.append(fetch(address, "/"))
        drawing[0] = "second"
        bundle = re.search(r'href="(.*/shared\.bin)"', fetch(address, "/")[2].decode())[1]
        seen.append(fetch(address, f"/{bundle}")[2])
        raise KeyboardInterrupt

    monkeypatch.setattr(own, "files", own_files)
    monkeypatch.setattr(time, "sleep", edit_and_reload)
    assert cli.main(["play", "--port", "0", "--no-browser", "--levels", "mine"]) == 0
    assert seen[0] == (
        500,
        "text/plain; charset=utf-8",
        b"marblestick: mine/one.txt, line 3: there is no <goal>\n",
    )
    assert b"the second drawing" in seen[1]


def test_the_default_port_stays_since_saves_belong_to_it():
    assert play.DEFAULT_PORT == 8135


def test_a_port_in_use_is_one_line(capsys):
    with server.serving({}) as address:
        assert cli.main(["play", "--no-browser", "--port", str(urlsplit(address).port)]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert address in line and "--port" in line


@pytest.mark.parametrize("port", ["COM3", "-1", "65536"])
def test_a_port_that_is_no_port_is_one_line(capsys, port):
    with pytest.raises(SystemExit):
        cli.main(["play", f"--port={port}"])
    (line,) = capsys.readouterr().err.splitlines()
    assert "not a number from 0 to 65535" in line


def test_without_node_there_is_one_line(monkeypatch, tmp_path, capsys):
    monkeypatch.setenv("MARBLESTICK_CACHE", str(tmp_path))
    monkeypatch.setattr(shutil, "which", lambda name: None)
    assert cli.main(["play", "--port", "0", "--no-browser"]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert "needs Node.js" in line
