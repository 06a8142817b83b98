"""Small Journey levels for tests."""

import json
from pathlib import Path

from marble.journey.elements.magnet import Magnet
from marble.journey.level import HEIGHT, WIDTH
from marblestick.journey import drawings, own_world
from marblestick.journey.rules.board import Board
from marblestick.journey.survey import ready_run


def cell(column, row, width=WIDTH):
    return (2 * row + 1) * width + 2 * column + 1


def drawn(symbols, columns=WIDTH // 2, rows=HEIGHT // 2):
    """Return an open room with `{tile: symbol}` in it. S and G are in two corners unless given."""
    width = 2 * columns + 1
    corners = {cell(0, 0, width): "S", cell(columns - 1, rows - 1, width): "G"}
    ends = {tile: end for tile, end in corners.items() if end not in symbols.values()}
    border, cells = "+-" * columns + "+", "|" + ". " * (columns - 1) + ".|"
    tiles = list(border + f"+{' ' * (width - 2)}+".join([cells] * rows) + border)
    for tile, symbol in (ends | symbols).items():
        tiles[tile] = symbol
    return "".join("".join(tiles[first : first + width]) + "\n" for first in range(0, len(tiles), width))


def drawing_of(text):
    return drawings.find(text, Path("test.txt"))


def level_of(text):
    """Return the level, whether or not it has a way to its goal."""
    board = Board(drawing_of(text).design.rows)
    assert not board.mistakes
    return board.level


def own_files(texts, marks=(9000, 5000, 10)):
    """Return the stick's files for `{name: drawing}`."""
    found = [drawings.find(text, Path(f"{name}.txt")) for name, text in texts.items()]
    for drawing, text in zip(found, texts.values(), strict=True):
        vars(drawing)["level"] = level_of(text)  # A random room may have no way to its goal.
    return dict(own_world.own_file(drawing, marks, order) for order, drawing in enumerate(found))


def run_of(symbols):
    return ready_run(level_of(drawn(symbols)))


def roll(run, steps, right=0, down=0):
    for _ in range(steps):
        run.step(right, down)
    return run


def winding(columns, rows, floor="."):
    """Return a level whose one corridor passes through every cell."""
    width = 2 * columns + 1
    cells = {cell(x, y, width): floor for x in range(columns) for y in range(rows)}
    walls = {cell(x + y % 2, y, width) + width: "-" for x in range(columns - 1) for y in range(rows - 1)}
    ends = {cell(0, 0, width): "S", cell(rows % 2 * (columns - 1), rows - 1, width): "G"}
    return drawn(cells | walls | ends, columns, rows)


def hopeless():
    """Return a level whose only way is on ice, between holes, past magnets and in a wind."""
    board = {cell(column, row): "O" for column in range(13) for row in range(7)}
    board |= {cell(column, 3 + column % 2): "/" for column in range(13)}
    board |= {cell(column, 0): "V" for column in range(2, 12)} | {
        cell(column, 6): "M" for column in range(13)
    }
    return drawn(board | {cell(0, 3): "S", cell(12, 3): "G"})


def cluttered(chance, symbols="OC/:B><^VM#", things=30, walls=35):
    """Return a room strewn by chance with walls, pins, a key and its gates, and `things` of `symbols`."""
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


def clockwork(chance):
    """Return a room crowded by chance with all that moves, and walls that the ball can be pinched against."""
    free = {(column, row) for column in range(13) for row in range(7)} - {(0, 0), (12, 6)}
    placed, clear = {}, set()
    for symbol in "XYWWXWWY" * 3:
        x, y, across = chance.randrange(13), chance.randrange(7), chance.random() < 0.5
        rail = [(x + n * across, y + n * (not across)) for n in range(chance.randint(2, 4))]
        spots = rail if symbol == "W" else [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)]
        ends = [(x - across, y - (not across)), (rail[-1][0] + across, rail[-1][1] + (not across))]
        beside = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1), *ends]
        joined = symbol == "W" and any(placed.get(cell(*spot), ".") in "W=!" for spot in beside + rail)
        crossed = symbol == "W" and any(
            placed.get(cell(*spot) + step) == "W" for spot in rail for step in (2, -2, 2 * WIDTH, -2 * WIDTH)
        )
        if free.issuperset(spots) and not joined and not crossed and list(placed.values()).count(symbol) < 4:
            free.difference_update(spots)
            tiles = [cell(*spot) for spot in spots]
            clear |= {(one + other) // 2 for one in tiles for other in tiles}
            if symbol == "W":
                placed |= dict.fromkeys(tiles, "!="[across]) | {tiles[0]: "W"}
            else:
                placed[tiles[0] + WIDTH + 1] = symbol
    placed |= {
        cell(*spot): symbol for spot, symbol in zip(chance.sample(sorted(free), 3), "44/", strict=True)
    }
    edges = [cell(x, y) + 1 for x in range(12) for y in range(7)]
    edges += [cell(x, y) + WIDTH for x in range(13) for y in range(6)]
    walls = chance.sample([edge for edge in edges if edge not in clear], 45)
    return drawn(placed | dict(zip(walls, "4444TTTTTUUUUU" + "#" * 31, strict=True)))


def studio_in(sim):
    """Return a function that calls the editor's `Studio` in a booted simulator, as the page does."""
    sim.exec("from marblestick.journey.device.studio import Studio; studio = Studio(game)")
    return lambda method, *values: sim.eval(
        f"studio.call({json.dumps([method, values], ensure_ascii=False)!r})"
    )


def old_own_files():
    """Return two levels of the owner's, as release 0.2.0 installed them."""
    return {"own/levels.mpy": (Path(__file__).parents[1] / "released/0.2.0/own/levels.mpy").read_bytes()}
