"""The stock MicroPython image: downloaded once, checked, and kept in the cache."""

import contextlib
import hashlib
import http.client
import os
import urllib.request

from marblestick import paths
from marblestick.errors import UserError
from marblestick.files import write_atomically
from marblestick.stick import image, layout
from marblestick.stick.image import Image
from marblestick.stick.progress import progress

STOCK_URL = "https://micropython.org/resources/firmware/ESP32_GENERIC_S3-SPIRAM_OCT-20260406-v1.28.0.bin"
_SILENCE_SECONDS = 20


def stock_image() -> Image:
    url = os.environ.get("MARBLESTICK_FIRMWARE_URL") or STOCK_URL
    cached = paths.cache_dir() / "firmware" / f"{hashlib.sha256(url.encode()).hexdigest()[:16]}.bin"
    with contextlib.suppress(FileNotFoundError, UserError):
        return image.load(cached)
    way_out = f"get {url} some other way, and name it with FIRMWARE= or --firmware"
    try:
        contents = _download(url)
    except (OSError, ValueError, http.client.HTTPException) as error:
        reason = getattr(error, "reason", error)
        raise UserError(f"could not download MicroPython ({reason}): {way_out}") from error
    try:
        checked = image.check(contents)
    except ValueError as error:
        raise UserError(f"the download is not a whole MicroPython image for the stick: {way_out}") from error
    cached.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(cached, contents)
    return checked


def _download(url: str) -> bytes:
    contents = bytearray()
    request = urllib.request.Request(url, headers={"User-Agent": "marblestick"})
    with (
        urllib.request.urlopen(request, timeout=_SILENCE_SECONDS) as response,
        progress("Downloading MicroPython", int(response.headers.get("Content-Length", 0))) as advance,
    ):
        while len(contents) <= layout.FLASH_SIZE and (chunk := response.read(65536)):
            contents += chunk
            advance(len(chunk))
    return bytes(contents)
