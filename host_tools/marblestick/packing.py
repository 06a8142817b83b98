"""This module joins compiled modules into the packs that `marble.packs` imports from."""

import hashlib
from collections.abc import Mapping
from pathlib import PurePosixPath

Files = dict[str, bytes]


def pack(parts: Mapping[str, Files]) -> tuple[Files, bytes]:
    """Return one pack for each part, and the line of Python that mounts them.

    A pack is named after its contents, so that an index never meets a pack that it does not describe.
    """
    packs: Files = {}
    index: dict[bytes, tuple[int, int, int] | None] = {}
    for number, (part, modules) in enumerate(parts.items()):
        offset = 0
        for path, contents in modules.items():
            index |= {f"/{folder}".encode(): None for folder in PurePosixPath(path).parents[:-1]}
            index[f"/{path.removesuffix('.mpy')}".encode()] = (number, offset, len(contents))
            offset += len(contents)
        joined = b"".join(modules.values())
        packs[f"marble/{part}-{hashlib.sha256(joined).hexdigest()[:8]}.pack"] = joined
    return packs, f"\n__path__ = mount({tuple(f'/{path}' for path in packs)}, {index})\n".encode()
