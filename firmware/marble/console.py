"""Keeps Ctrl-C working: it no longer arrives once 259 bytes of USB input lie unread."""

import select
import sys

from micropython import const

_MOST_BYTES = const(16)  # at one go, so that a talkative host cannot hold up a frame


class Console:
    def __init__(self) -> None:
        self._poller = select.poll()
        self._poller.register(sys.stdin, select.POLLIN)
        self._byte = bytearray(1)

    def drain(self) -> None:
        for _ in range(_MOST_BYTES):
            if not self._has_input():
                return
            sys.stdin.buffer.readinto(self._byte)

    def _has_input(self) -> bool:
        for _ in self._poller.ipoll(0):
            return True
        return False
