"""Viper kernels as plain bytecode. Unlike real viper, pointers stop at their end and nothing overflows."""

import builtins

import uctypes

from .heap import unlocking

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_caches: list[dict[int, tuple[object, object]]] = []


def install() -> None:
    casts = {
        "ptr8": _pointer(uctypes.UINT8, 1),
        "ptr16": _pointer(uctypes.UINT16, 2),
        "ptr32": _pointer(uctypes.INT32, 4),
        "uint": lambda value: value if value >= 0 else value & 0xFFFFFFFF,
    }
    for name, cast in casts.items():
        setattr(builtins, name, cast)


def as_bytecode(source: bytes) -> bytes:
    return source.replace(b"@micropython.viper", b"").replace(b"@micropython.native", b"")


def forget_buffers() -> None:
    """Drop the cached pointers, which keep their buffers alive."""
    for cache in _caches:
        cache.clear()


def _pointer(kind: int, item_bytes: int) -> "Callable[[bytes], object]":
    cache: dict[int, tuple[object, object]] = {}
    _caches.append(cache)

    @unlocking
    def remember(buffer: bytes) -> object:
        view = memoryview(buffer)
        count = len(view) * len(bytes(view[:1])) // item_bytes
        pointer = uctypes.struct(uctypes.addressof(buffer), (uctypes.ARRAY, kind | count))
        cache[id(buffer)] = (pointer, buffer)
        return pointer

    def cast(buffer: bytes) -> object:
        known = cache.get(id(buffer))
        return known[0] if known else remember(buffer)

    return cast
