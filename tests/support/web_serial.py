"""A fake stick behind a page's `navigator.serial`.

with web_serial.plug(page, stick) as bus:  # before page.goto; set bus.stick to change sticks
"""

import contextlib
import json
import socket
import threading
from pathlib import Path
from types import SimpleNamespace

from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve


@contextlib.contextmanager
def plug(page, stick=None):
    bus = SimpleNamespace(stick=stick)
    with serve(lambda browser: _serve(browser, bus.stick), "127.0.0.1", 0, compression=None) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        devtools = page.context.new_cdp_session(page)
        devtools.send("Page.enable")
        devtools.send("Page.setBypassCSP", {"enabled": True})  # only so that the shim reaches this server
        page.add_init_script(f"window.serialBridge = 'ws://127.0.0.1:{server.socket.getsockname()[1]}';")
        page.add_init_script(path=Path(__file__).with_suffix(".js"))
        yield bus


def _serve(browser, stick):
    """List or open the stick's port. After a restart the old port no longer opens."""
    device = stick and stick.settle().plugged_in and f"{stick.mac}-{stick.restarts}"
    if browser.request.path == "/list" and device:
        browser.send(json.dumps(vars(stick.usb_port) | {"device": device}))
    elif browser.request.path == f"/{device}":
        with socket.create_connection(("127.0.0.1", int(stick.url.rpartition(":")[2]))) as wire:
            wire.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            browser.send("true")
            replies = threading.Thread(target=_pass_replies, args=(wire, browser), daemon=True)
            replies.start()
            with contextlib.suppress(ConnectionClosed, OSError):
                for message in browser:
                    wire.sendall(message)
            with contextlib.suppress(OSError):  # Closing is not enough while the other thread reads.
                wire.shutdown(socket.SHUT_WR)
                replies.join()
    else:
        browser.send("null")


def _pass_replies(wire, browser):
    with contextlib.suppress(ConnectionClosed, OSError):
        while reply := wire.recv(65536):
            browser.send(reply)
    browser.close()
