"""`marblestick site` and `marblestick play`, without a browser."""

import http.client
import json
import re
import shutil
import time
import webbrowser
from urllib.parse import urlsplit

import pytest

from marblestick import cli, paths, staging
from marblestick.commands import play
from marblestick.web import server, site


@pytest.fixture(autouse=True)
def quick_stage(monkeypatch, stage):
    monkeypatch.setattr(staging, "stage", lambda levels: stage | {"levels": str(levels).encode()})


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
    firmware = {
        path: text.encode() for path, text in json.loads(files["marblestick/firmware.json"])["files"].items()
    }
    assert firmware.items() >= (stage | {"levels": b"mine"}).items()
    for holder in (b"Damien P. George", b"Bosch Sensortec", b"Roboto", b"Apache License"):
        assert holder in files["marblestick/notices.txt"]
    assert (paths.CHECKOUT / "LICENSE").read_bytes().splitlines()[2] in files["marblestick/notices.txt"]
    assert set(re.findall(r'(?:href|src)="(.*?)"', files["index.html"].decode())) <= set(files)


def test_a_newer_site_replaces_only_what_the_older_one_wrote(tmp_path):
    site.write(
        {"index.html": b"old\n", "marblestick/gone.js": b"old", "marblestick/edited.js": b"old"}, tmp_path
    )
    own = {"CNAME": b"mine", "marblestick/notes.txt": b"mine", "marblestick/edited.js": b"mine"}
    for name, contents in (own | {"index.html": b"old\r\n"}).items():
        (tmp_path / name).write_bytes(contents)
    site.write({"index.html": b"new"}, tmp_path)
    files = tree(tmp_path)
    assert json.loads(files.pop("marblestick/inventory.json"))["format"] == 1
    assert files == own | {"index.html": b"new"}


@pytest.mark.parametrize(
    "name", ["index.html", "marblestick/page.css", "marblestick/inventory.json", "marblestick"]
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
    opened, answers = [], {}

    def visit_and_interrupt(seconds):
        (address,) = re.findall(r"http://127\.0\.0\.1:\d+/", capsys.readouterr().out)
        assert opened == [address] * opens
        for path in ("/?code=JJLMV", "/marblestick/micropython.wasm", "/marblestick/../../pyproject.toml"):
            answers[path] = fetch(address, path)[:2]
        raise KeyboardInterrupt

    monkeypatch.setattr(webbrowser, "open", opened.append)
    monkeypatch.setattr(time, "sleep", visit_and_interrupt)
    assert cli.main(["play", "--port", "0", *["--no-browser"] * (not opens)]) == 0
    assert [status for status, _ in answers.values()] == [200, 200, 404]
    assert answers["/marblestick/micropython.wasm"][1] == "application/wasm"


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
