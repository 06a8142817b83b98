import io

import pytest
import segno

from marble.lab import code
from marblestick.cli import main


@pytest.fixture
def new(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def new(*options, status=0):
        assert main(["lab", "new", *options]) == status
        return capsys.readouterr()

    return new


@pytest.mark.parametrize(
    ("options", "description"),
    [
        ((), "39x39 depth-first"),
        (("--size", "21", "--fog"), "21x21 depth-first, fog"),
        (("--size", "21x21", "--algorithm", "Prim"), "21x21 Prim"),
        (("--algorithm", "depth-first", "--site", "example.org"), "39x39 depth-first"),
    ],
)
def test_quiet_prints_the_code_alone(new, tmp_path, options, description):
    printed = new("--quiet", *options).out
    assert printed == code.parse(printed).code + "\n"
    assert code.parse(printed).describe() == description
    assert not list(tmp_path.iterdir())


def test_codes_differ(new):
    assert len({new("--quiet").out for _ in range(10)}) > 4


@pytest.mark.parametrize(
    ("site", "start"),
    [
        ("https://example.org/maze/", "https://example.org/maze/?code="),
        ("example.org/year 7/", "https://example.org/year%207/?code="),
        ("http://localhost:8000/?a=1&code=HJLMH", "http://localhost:8000/?a=1&code="),
    ],
)
def test_a_site_adds_the_link_and_its_qr_code(new, tmp_path, site, start):
    printed = new("--site", site).out
    class_code = printed.split()[2]
    assert f" {start}{class_code}\n" in printed
    expected = io.BytesIO()
    segno.make_qr(start + class_code, error="m").save(expected, kind="png", scale=24)
    assert (tmp_path / f"{class_code}.png").read_bytes() == expected.getvalue()


@pytest.mark.parametrize(
    "site", ["", "./site", "/home/site", "C:\\site", "file:///site", "http://[", "my site"]
)
def test_a_folder_is_not_a_site(new, site):
    printed = new("--site", site, status=1)
    assert (printed.out, "is not a web address" in printed.err) == ("", True)
