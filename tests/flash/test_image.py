"""Downloading the MicroPython image, and refusing a wrong one."""

import random
import urllib.request

import pytest
import truststore

from marblestick.errors import UserError
from marblestick.stick import download, image
from support import images
from support.fake_stick import FakeStick, flash_with

GOOD = images.firmware()


def test_the_image_is_downloaded_once_and_again_if_the_cached_copy_is_damaged(server, tmp_path):
    assert download.stock_image().contents == download.stock_image().contents == GOOD
    assert server.requests == 1
    (cached,) = (tmp_path / "cache" / "firmware").iterdir()
    cached.write_bytes(GOOD[:-1])
    assert download.stock_image().contents == cached.read_bytes() == GOOD


@pytest.mark.parametrize(
    "fault",
    [{"status": 404}, {"withheld": 10}, {"contents": b"<html>Log in"}, {"contents": images.firmware(size=9)}],
    ids=["missing", "cut", "a web page", "whole, but not the pinned one"],
)
def test_a_failed_download_says_where_to_get_the_image(server, plug, command, game, tmp_path, fault):
    vars(server).update(fault)
    stick = plug(FakeStick(flash_with()))
    line = command.fails("flash")
    assert server.url in line and "FIRMWARE=" in line
    assert stick.bytes_written == 0 and not (tmp_path / "cache" / "firmware").exists()


def test_no_network(server):
    server.__exit__()
    with pytest.raises(UserError, match=r"could not download MicroPython .* get http://127"):
        download.stock_image()


def test_the_download_trusts_the_systems_certificates(monkeypatch):
    contexts, urlopen = [], urllib.request.urlopen

    def watched(request, **options):
        contexts.append(options["context"])
        return urlopen(request, **options)

    monkeypatch.setattr(urllib.request, "urlopen", watched)
    download.stock_image()
    assert [type(context) for context in contexts] == [truststore.SSLContext]


def test_the_image_command_writes_what_flash_puts_on_a_blank_stick(plug, command, game, tmp_path):
    stick = plug(FakeStick(flash_with()))
    command("flash", "--language", "zh-Hans")
    assert "erase the stick's saves" in command(
        "image", "--language", "zh-Hans", "--out", tmp_path / "all.bin"
    )
    assert (tmp_path / "all.bin").read_bytes() == stick.flash

    (tmp_path / "mine.bin").write_bytes(GOOD)
    assert "also read" in command.fails(
        "image", "--firmware", tmp_path / "mine.bin", "--out", tmp_path / "mine.bin"
    )
    assert (tmp_path / "mine.bin").read_bytes() == GOOD


def test_a_site_has_the_install_page_once_an_image_is_at_hand(command, server, tmp_path):
    assert "For an install page" in command("site", tmp_path / "site")
    assert not (tmp_path / "site/install").exists() and server.requests == 0
    download.stock_image()
    command("site", tmp_path / "site")
    assert (tmp_path / "site/install/index.html").exists() and (
        tmp_path / "site/mip/sticks3/package.json"
    ).exists()
    assert "esptool-js" in (tmp_path / "site/marblestick/notices.txt").read_text("utf-8")


WRONG = {
    "not an ESP32-S3 image": b"\xff" * 0x1000 + GOOD,  # the original ESP32's starts like this
    "for another chip": images.firmware(chip=images.ESP32_C3),
    "cut short": GOOD[:-40],
    "no partition table": images.program(images.MICROPYTHON),
    "not MicroPython": images.firmware(b"a sketch"),
    "SPIRAM_OCT variant": images.firmware(b"MicroPython v1.28.0; Generic ESP32S3 module with ESP32S3"),
    "needs v1.23": images.firmware(b"MicroPython v1.22.2"),
    "more flash": images.firmware(flash_size=4),
    "no place for a littlefs": images.firmware(table=images.SKETCH_TABLE),
    "marblestick restore": GOOD.ljust(0x800000, b"\xff"),
}


@pytest.mark.parametrize("message", WRONG)
def test_a_wrong_image_is_refused(command, tmp_path, message):
    (tmp_path / "image.bin").write_bytes(WRONG[message])
    assert message in command.fails("flash", "--firmware", tmp_path / "image.bin")


@pytest.mark.parametrize(
    "options", [{"text": b"MicroPython v1.29.0; My own board"}, {"text": b"no name", "opening": b""}], ids=str
)
def test_a_whole_image_is_refused_only_on_evidence(options):
    assert image.check(images.firmware(**options)).filesystem == slice(0x200000, 0x800000)


def test_no_cut_or_changed_program_passes():
    generator = random.Random(1)
    programs = [*range(len(images.program(b"bootloader", size=200))), *range(0x10000, len(GOOD))]
    for at in programs + generator.sample(range(len(GOOD)), 50):
        with pytest.raises(ValueError, match=r"^(is|has) "):
            image.check(GOOD[:at])
    for at in generator.sample(programs, 300):
        with pytest.raises(ValueError, match=r"^(is|has) "):
            image.check(GOOD[:at] + bytes([GOOD[at] ^ 0x10]) + GOOD[at + 1 :])


def test_the_filesystem_is_where_micropython_will_look():
    assert image.check(GOOD).filesystem == slice(0x200000, 0x800000)
    assert image.check(images.firmware(table=images.UIFLOW_TABLE)).filesystem == slice(0x600000, 0x800000)
