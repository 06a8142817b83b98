"""Making small Journey levels for tests."""

from pathlib import Path

from marble.journey.elements.magnet import Magnet
from marble.journey.level import HEIGHT, WIDTH
from marblestick.journey import drawings
from marblestick.journey.survey import furnished


def cell(column, row):
    return (2 * row + 1) * WIDTH + 2 * column + 1


def drawn(symbols):
    """The text of an open room with `{tile: symbol}` in it. S and G are in two corners unless given."""
    ends = {
        tile: end for tile, end in {cell(0, 0): "S", cell(12, 6): "G"}.items() if end not in symbols.values()
    }
    border, cells, between = "+-" * 13 + "+", "|" + ". " * 12 + ".|", "+" + " " * 25 + "+"
    tiles = list(border + between.join([cells] * 7) + border)
    for tile, symbol in (ends | symbols).items():
        tiles[tile] = symbol
    return "".join("".join(tiles[row * WIDTH : (row + 1) * WIDTH]) + "\n" for row in range(HEIGHT))


def drawing_of(text):
    return drawings.find(text, Path("test.txt"))


def level_of(text):
    return drawings.level_of(drawing_of(text))


def run_of(symbols):
    return furnished(level_of(drawn(symbols)))


def roll(run, steps, right=0, down=0):
    for _ in range(steps):
        run.step(right, down)
    return run


def hopeless():
    """Its only way is on ice, between holes that touch at their corners, past magnets and in a wind."""
    board = {cell(column, row): "O" for column in range(13) for row in range(7)}
    board |= {cell(column, 3 + column % 2): "/" for column in range(13)}
    board |= {cell(column, 0): "V" for column in range(2, 12)} | {
        cell(column, 6): "M" for column in range(13)
    }
    return drawn(board | {cell(0, 3): "S", cell(12, 3): "G"})


def cluttered(chance, symbols="OC/:B><^VM#", things=30, walls=35):
    """A room strewn by chance with walls, pins, a key and its gates, and `things` of `symbols`."""
    cells = chance.sample([cell(column, row) for column in range(13) for row in range(7)], things + 3)
    placed = dict(zip(cells, ["S", "G", "1", *chance.choices(symbols, k=things)], strict=True))
    for tile in [tile for tile in placed if placed[tile] == "M"][Magnet.most :]:
        del placed[tile]
    solid = {tile for tile in placed if placed[tile] in "#><^V"}
    edges = [
        (cell(column, row), step)
        for column in range(13)
        for row in range(7)
        for step in [1] * (column < 12) + [WIDTH] * (row < 6)
        if not {cell(column, row), cell(column, row) + 2 * step} & solid
    ]
    for index, (tile, step) in enumerate(chance.sample(edges, walls)):
        placed[tile + step] = "1" if index < 5 else "-|"[step == 1]
    for _ in range(4):
        placed[cell(chance.randrange(12), chance.randrange(6)) + WIDTH + 1] = "*"
    return drawn(placed)
