"""Facts about a maze, worked out from its rows alone, to check the library against."""


def open_tiles(width, rows):
    return {(r, c) for r, row in enumerate(rows) for c in range(width) if not row >> (width - 1 - c) & 1}


def beside(tile):
    row, column = tile
    return (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)


def tile_distances(floor, source):
    distances, queue = {source: 0}, [source]
    for tile in queue:
        for other in beside(tile):
            if other in floor and other not in distances:
                distances[other] = distances[tile] + 1
                queue.append(other)
    return distances


def route_cells(width, rows):
    return tile_distances(open_tiles(width, rows), (1, 1))[len(rows) - 2, width - 2] // 2 + 1


def dead_ends(width, rows):
    floor = open_tiles(width, rows)
    return sum(r % 2 and c % 2 and len(floor.intersection(beside((r, c)))) == 1 for r, c in floor)


def loops(width, rows):
    """Count the loops of a well-formed maze: its border closed, its posts standing, its cells all joined."""
    height = len(rows)
    floor = open_tiles(width, rows)
    cells = {(r, c) for r in range(1, height, 2) for c in range(1, width, 2)}
    on_border = {(r, c) for r, c in floor if r in (0, height - 1) or c in (0, width - 1)}
    assert on_border == {(1, 0), (height - 2, width - 1)}
    assert all(r % 2 or c % 2 for r, c in floor)
    assert cells <= floor == set(tile_distances(floor, (1, 1)))
    return len(floor - cells - on_border) - (len(cells) - 1)
