"""The formats that mazes go out in, and how much each can hold."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from pkgutil import resolve_name

from marblestick.errors import UserError
from marblestick.files import output
from marblestick.workshop.rated_maze import RatedMaze, counted
from mazes.grid import LARGEST, STANDARD_HEIGHT, STANDARD_WIDTH


@dataclass(frozen=True)
class Format:
    name: str
    writer: str  # `function(batch, solve) -> bytes` in `formats`; imported late, as some are heavy
    suffixes: tuple[str, ...] = ()
    binary: bool = False
    most_mazes: int = 50_000
    most_tiles: int = 25_000_000
    longest_side: int = LARGEST
    standard_only: bool = False

    def check(self, sizes: Sequence[tuple[int, int]]) -> None:
        """Refuse mazes of these sizes before any work goes into them."""
        if len(sizes) > self.most_mazes:
            most = f"at most {self.most_mazes:,} mazes, not {len(sizes):,}"
            raise UserError(f"{self.name} holds {most}: take fewer, or one with `show --maze N`")
        for width, height in sizes:
            if self.standard_only and (width, height) != (STANDARD_WIDTH, STANDARD_HEIGHT):
                standard = f"{STANDARD_WIDTH}x{STANDARD_HEIGHT}"
                raise UserError(f"{self.name} holds only {standard} mazes, not {width}x{height}: try json")
            if max(width, height) > self.longest_side:
                largest = f"{self.longest_side}x{self.longest_side}"
                raise UserError(f"{self.name} holds mazes up to {largest}, not {width}x{height}: try png")
        if sum(width * height for width, height in sizes) > self.most_tiles:
            raise UserError(f"{self.name} holds at most {self.most_tiles:,} tiles in all: take fewer mazes")

    def write(
        self,
        batch: Sequence[RatedMaze],
        solve: bool,
        out: Path | None,
        command: str,
        inputs: Sequence[Path] = (),
    ) -> None:
        data: bytes = resolve_name(f"{__package__}.formats.{self.writer}")(batch, solve)
        if out:
            output.write(command, out, data, inputs)
            print(f"Wrote {counted(len(batch), 'maze')} to {out}")
        else:
            sys.stdout.buffer.write(data)
            sys.stdout.buffer.flush()


FORMATS = {
    one.name: one
    for one in (
        Format("terminal", "terminal:write"),
        Format("text", "text:write", (".txt",)),
        Format("json", "json_list:write", (".json",)),
        Format("c", "c_header:write", (".h", ".hpp", ".c"), standard_only=True),
        Format("svg", "svg:write", (".svg",), most_mazes=2000, most_tiles=LARGEST**2),
        Format("png", "png:write", (".png",), binary=True, most_mazes=200, most_tiles=LARGEST**2),
        Format(
            "pdf",
            "pdf:write",
            (".pdf",),
            binary=True,
            most_mazes=2000,
            most_tiles=LARGEST**2,
            longest_side=301,
        ),
        Format("gif", "gif:write", (".gif",), binary=True, most_mazes=10, longest_side=201),
    )
}
LIVE_TERMINAL = Format("terminal", "terminal:display")


def choose(name: str | None, out: Path | None) -> Format:
    """Return the format that was asked for, or else the one that the file's name implies."""
    if out is None:
        chosen = FORMATS[name or "terminal"]
        if chosen.binary and sys.stdout.isatty():
            raise UserError(f"{chosen.name} needs a file: add --out mazes.{chosen.name}")
        return LIVE_TERMINAL if chosen.name == "terminal" and sys.stdout.isatty() else chosen
    if name:
        return FORMATS[name]
    for one in FORMATS.values():
        if (out.suffix.lower() or ".txt") in one.suffixes:
            return one
    raise UserError(f"no format ends in {out.suffix}: add --format with one of {', '.join(FORMATS)}")
