"""The packs that `marble.packs` imports from: compiled modules, joined."""

import ast
import hashlib
from collections.abc import Mapping
from pathlib import PurePosixPath

from marblestick.building.imports import imported_at_once

Files = dict[str, bytes]

_LEAST_DATA_BYTES = 256


def split_data(source: bytes) -> tuple[bytes, bytes]:
    """Take the long `bytes` out of a module of constants. Return a module that reads them, and the data.

    MicroPython loads a module byte by byte, but reads a file in blocks.
    """
    data = bytearray()

    class Splitter(ast.NodeTransformer):
        def visit_Constant(self, node: ast.Constant) -> ast.expr:
            if not isinstance(node.value, bytes) or len(node.value) < _LEAST_DATA_BYTES:
                return node
            call = f"data(__name__, {len(data)}, {len(node.value)})"
            data.extend(node.value)
            return ast.parse(call, mode="eval").body

    split = ast.unparse(Splitter().visit(ast.parse(source)))
    return f"from marble import data\n{split}".encode() if data else source, bytes(data)


def in_import_order(sources: Files, first: list[str]) -> Files:
    """Put the modules in `first`, and what they import, in the order in which the stick reads them."""
    ordered: Files = {}

    def visit(name: str) -> None:
        stem = name.replace(".", "/")
        for path in f"{stem}/__init__.py", f"{stem}.py":
            if path in sources and path not in ordered:
                ordered[path] = sources[path]
                for imported in imported_at_once(sources[path]):
                    visit(imported)

    for name in first:
        visit(name)
    return ordered | sources


def pack(parts: Mapping[str, Files], data: Files) -> tuple[Files, bytes]:
    """Return one pack for each part, and the line of Python that mounts them. A module's data follows it.

    A pack is named after its contents, so that an index never meets a pack that it does not describe.
    """
    packs: Files = {}
    index: dict[bytes, tuple[int, int, int] | None] = {}
    for number, (part, modules) in enumerate(parts.items()):
        joined = bytearray()
        for path, contents in modules.items():
            name = path.removesuffix(".mpy")
            for folder in PurePosixPath(path).parents[:-1]:
                index[f"/{folder}".encode()] = None
                index.setdefault(f"/{folder}/__init__".encode())  # `import` then finds that it is no file
            index[f"/{name}".encode()] = (number, len(joined), len(contents))
            joined += contents + data.get(f"{name}.py", b"")
        packs[f"marble/{part}-{hashlib.sha256(joined).hexdigest()[:8]}.pack"] = bytes(joined)
    return packs, f"\n__path__ = mount({tuple(f'/{path}' for path in packs)}, {index})\n".encode()
