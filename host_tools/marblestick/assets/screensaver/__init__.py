"""The maker of the 3D maze's art."""

from marblestick.assets.screensaver import markers, scenery, things
from marblestick.building.constants import Expression, module_source

_PIECE_BYTES = 16_000  # the stick loads about a kilobyte in a millisecond
_IMPORT = b"from marble.screensaver.pieces import joined, piece\n"


def modules() -> dict[str, bytes]:
    pieces: list[object] = []

    def cut(value: object) -> object:
        """Move each long `bytes` into numbered pieces. If it takes several, one more piece joins them."""
        if isinstance(value, tuple):
            return tuple(map(cut, value))
        if not isinstance(value, bytes) or len(value) < _PIECE_BYTES // 2:
            return value
        first = len(pieces)
        pieces.extend(value[at : at + _PIECE_BYTES] for at in range(0, len(value), _PIECE_BYTES))
        if len(value) > _PIECE_BYTES:
            pieces.append(Expression(f"joined({first}, {len(pieces)})"))
        return Expression(f"piece({len(pieces) - 1})")

    def in_pieces(summary: str, constants: dict[str, object]) -> bytes:
        return _IMPORT + module_source(summary, {name: cut(value) for name, value in constants.items()})

    files = {
        "scenery": in_pieces("Walls, floor and ceiling.", scenery.constants()),
        "things": in_pieces("Things in the 3D maze.", things.constants()),
    }
    files["markers"] = module_source(
        "Things seen from above.", {**markers.constants(), "PIECES": len(pieces)}
    )
    for number, data in enumerate(pieces):
        files[f"piece_{number}"] = _IMPORT + module_source("Part of a picture.", {"DATA": data})
    return {f"marble/assets/screensaver_{name}.py": source for name, source in files.items()}
