"""The command from a wheel, in another folder, with nothing of the checkout in reach."""

import os
import re
import subprocess
import sys
import urllib.request
import zipfile
from types import SimpleNamespace

import pytest
from hatchling.builders.wheel import WheelBuilder

from marblestick import paths, staging
from support import images
from support.fake_stick import FakeStick


def contents_of(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def installed(tmp_path):
    (wheel,) = WheelBuilder(str(paths.CHECKOUT)).build(directory=str(tmp_path), versions=["standard"])
    site, home = tmp_path / "site-packages", tmp_path / "home"
    zipfile.ZipFile(wheel).extractall(site)
    (home / "cache").mkdir(parents=True)
    # These are slow to fill. They hold other people's packages, and what mpy-cross makes of a given source.
    for shared in "npm", "pyodide", "build":
        (paths.cache_dir() / shared).mkdir(parents=True, exist_ok=True)
        (home / "cache" / shared).symlink_to(paths.cache_dir() / shared)
    # With -S the libraries are found, but not the .pth file that leads to the checkout.
    libraries = [folder for folder in sys.path if folder.endswith(("site-packages", "dist-packages"))]
    environment = {
        "PYTHONPATH": os.pathsep.join([str(site), *libraries]),
        "PYTHONDONTWRITEBYTECODE": "1",
        "MARBLESTICK_DATA": str(home / "data"),
        "MARBLESTICK_CACHE": str(home / "cache"),
    }

    def start(*words):
        command = [sys.executable, "-S", "-m", "marblestick", *words]
        return subprocess.Popen(
            command, cwd=home, env=os.environ | environment, stdout=subprocess.PIPE, text=True
        )

    def run(*words):
        with start(*words) as process:
            process.communicate()
        assert process.returncode == 0

    return SimpleNamespace(site=site, home=home, start=start, run=run)


def test_a_library_made_there_is_flashed_and_played_and_the_package_is_untouched(installed):
    before = contents_of(installed.site)
    installed.run("mazes", "--seed", "7", "--count", "3")
    library = {"marble/maze_library.py": (installed.home / "data" / "maze_library.py").read_bytes()}
    assert b"COUNT = 3\n" in library["marble/maze_library.py"]

    (installed.home / "image.bin").write_bytes(images.firmware())
    with FakeStick.running({}) as stick:
        installed.run("flash", "--port", stick.url, "--firmware", "image.bin")
        assert stick.files().items() >= staging.compiled(library).items()
        assert stick.files().keys() >= staging.compiled(staging.stage()).keys()

    with installed.start("play", "--port", "0", "--no-browser") as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with direct.open(address) as page:
                bundle = re.search(r'href="(.*/shared\.bin)"', page.read().decode())[1]
            with direct.open(address + bundle) as firmware:
                served = firmware.read()
            with direct.open(address + "guide/") as guide:
                assert guide.read().count(b"<article") == 3
        finally:
            server.terminate()
    assert staging.modules(library)["marble/maze_library.mpy"] in served

    assert contents_of(installed.site) == before
