"""A server that gives out files from memory, to this computer alone."""

import contextlib
import os
import re
import threading
from collections.abc import Callable, Iterator, Mapping
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import PurePosixPath
from socketserver import ThreadingTCPServer

from marblestick.errors import UserError

LOOPBACK = "127.0.0.1"

# Not `mimetypes`, which on Windows follows the registry, where scripts are often plain text.
_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
}
_NAMED_BY_CONTENTS = re.compile(r"-[0-9a-f]{10}/")
_STOP_CHECK_SECONDS = 0.05


@contextlib.contextmanager
def serving(
    files: Mapping[str, bytes], port: int = 0, before_index: Callable[[], object] = lambda: None
) -> Iterator[str]:
    """Yield the address. Port 0 is any that is free.

    `before_index` may bring `files` up to date. If it raises UserError, the browser shows that message.
    """
    try:
        server = _Server(files, port, before_index)
    except OSError as error:
        raise UserError(
            f"Port {port} cannot be used ({error.strerror}). If the game is running already, it is at "
            f"http://{LOOPBACK}:{port}/; otherwise choose another port with --port."
        ) from error
    with server:
        threading.Thread(target=server.serve_forever, args=(_STOP_CHECK_SECONDS,), daemon=True).start()
        try:
            yield f"http://{LOOPBACK}:{server.server_address[1]}/"
        finally:
            server.shutdown()


class _Server(ThreadingTCPServer):
    allow_reuse_address = os.name != "nt"  # there it would let two servers share a port
    daemon_threads = True
    request_queue_size = 64  # a browser asks for all the modules at once

    def __init__(self, files: Mapping[str, bytes], port: int, before_index: Callable[[], object]) -> None:
        super().__init__((LOOPBACK, port), _Handler)
        self.files = files
        self.before_index = before_index
        self.updating = threading.Lock()


class _Handler(BaseHTTPRequestHandler):
    server: _Server

    def handle(self) -> None:
        with contextlib.suppress(ConnectionError):  # a tab closed while it was loading
            super().handle()

    def do_HEAD(self) -> None:
        self._answer()

    def do_GET(self) -> None:
        self.wfile.write(self._answer())

    def log_message(self, format: str, *args: object) -> None:
        pass

    def _answer(self) -> bytes:
        """Send the headers, and return the body."""
        path = self.path.partition("?")[0]
        name = (f"{path}index.html" if path.endswith("/") else path)[1:]
        if name == "index.html":
            try:
                with self.server.updating:
                    self.server.before_index()
            except (UserError, OSError) as error:
                message = f"marblestick: {error}\n".encode(errors="replace")
                return self._send(HTTPStatus.INTERNAL_SERVER_ERROR, "error.txt", message)
        if name not in self.server.files:
            return self._send(HTTPStatus.NOT_FOUND, "error.txt", b"Not found\n")
        return self._send(HTTPStatus.OK, name, self.server.files[name])

    def _send(self, status: HTTPStatus, name: str, body: bytes) -> bytes:
        self.send_response(status)
        self.send_header("Content-Type", _TYPES.get(PurePosixPath(name).suffix, "application/octet-stream"))
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "max-age=600" if _NAMED_BY_CONTENTS.search(name) else "no-cache")
        self.end_headers()
        return body
