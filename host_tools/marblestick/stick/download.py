"""The stock MicroPython image: downloaded once, checked, and kept in the cache."""

import contextlib
import hashlib
import http.client
import os
import ssl
import urllib.request
from pathlib import Path

import truststore

from marblestick import paths
from marblestick.errors import UserError
from marblestick.files.atomic import write_atomically
from marblestick.stick import image, layout
from marblestick.stick.image import Image
from marblestick.stick.progress import progress

STOCK_URL = "https://micropython.org/resources/firmware/ESP32_GENERIC_S3-SPIRAM_OCT-20260406-v1.28.0.bin"
STOCK_SHA256 = "67c19ae123d84152019b57526ed5291dd0a2b4edd87655c5f76b46c9a62ff5dd"
_SILENCE_SECONDS = 20


def cached_image() -> Image | None:
    with contextlib.suppress(FileNotFoundError, UserError):
        if (found := image.load(_cached())).digest == STOCK_SHA256:
            return found
    return None


def stock_image() -> Image:
    if found := cached_image():
        return found
    url = os.environ.get("MARBLESTICK_FIRMWARE_URL") or STOCK_URL
    way_out = f"get {url} some other way, and name it with FIRMWARE= or --firmware"
    try:
        contents = _download(url)
    except (OSError, ValueError, http.client.HTTPException) as error:
        reason = getattr(error, "reason", error)
        raise UserError(f"could not download MicroPython ({reason}): {way_out}") from error
    if hashlib.sha256(contents).hexdigest() != STOCK_SHA256:
        raise UserError(f"the download is not the MicroPython image that was published: {way_out}")
    write_atomically(_cached(), contents)
    return image.check(contents)


def _cached() -> Path:
    return paths.cache_dir() / "firmware" / f"{STOCK_SHA256[:16]}.bin"


def _download(url: str) -> bytes:
    contents = bytearray()
    request = urllib.request.Request(url, headers={"User-Agent": "marblestick"})
    # The system's certificates are used, because python.org's Python for the Mac has none of its own.
    trust = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    with (
        urllib.request.urlopen(request, timeout=_SILENCE_SECONDS, context=trust) as response,
        progress("Downloading MicroPython", int(response.headers.get("Content-Length", 0))) as advance,
    ):
        while len(contents) <= layout.FLASH_SIZE and (chunk := response.read(65536)):
            contents += chunk
            advance(len(chunk))
    return bytes(contents)
