"""Keeps Ctrl-C working: it no longer arrives once 259 bytes of USB input lie unread."""

import select
import sys

from micropython import const

_MOST_BYTES = const(64)  # at one go, so that a talkative host cannot hold up a frame


class Console:
    def __init__(self) -> None:
        self._poller = select.poll()
        self._poller.register(sys.stdin, select.POLLIN)
        self._byte = bytearray(1)

    def drain(self) -> None:
        left = _MOST_BYTES
        while left and self._has_input():
            sys.stdin.buffer.readinto(self._byte)  # type: ignore[union-attr]
            left -= 1

    def _has_input(self) -> bool:
        for _ in self._poller.ipoll(0):
            return True
        return False
