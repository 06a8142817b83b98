"""Every world can be read without colour. All figures are grey values, from 0 to 255, of painted boards."""

from itertools import combinations

import numpy as np
import pytest
from PIL import Image

from marble.journey.elements.barrier import FRAMES
from marble.journey.level import WIDTH
from marble.rules.physics import CELL_PX, PITCH_PX, WALL_PX
from marble.rules.rewards import BALLS
from marblestick.assets import ball
from marblestick.assets.journey_art import locks
from marblestick.journey import pictures, worlds
from support import probe
from support.levels import cell, drawn, level_of

WORLDS = [world.id for world in worlds.WORLDS] + ["own"]
GROUNDS = {"floor": ".", "ice": "/", "sand": ":"}
CLEAR = 50  # a difference of this much is seen at a glance
HOLE, GEM, KEYS, GATES = (2, 1), (4, 1), [(6, 1), (8, 1), (10, 1)], [(6, 3), (8, 3), (10, 3)]
WALL, BLOCK, BARE = (2, 3), (3, 5), [(x, 5) for x in range(7, 11)]

everywhere = pytest.mark.parametrize(
    "place", [(world, name) for world in WORLDS for name in GROUNDS], ids="-".join
)


@pytest.fixture(scope="module")
def boards(stage):
    def level(ground):
        things = {cell(x, y): ground for x in range(1, 12) for y in range(7)}
        things |= {cell(*HOLE): "O", cell(*GEM): "$", cell(*WALL) + 1: "|"}
        things |= {cell(BLOCK[0] + x, BLOCK[1] + y): "#" for x in (-1, 0, 1) for y in (-1, 0, 1)}
        for symbol, key, gate in zip("123", KEYS, GATES, strict=True):
            things |= {cell(*key): symbol, cell(*gate) + 1: symbol}
        return level_of(drawn(things))

    levels = {name: level(symbol) for name, symbol in GROUNDS.items()}
    places = [(world, name) for world in WORLDS for name in GROUNDS]
    painted = pictures.boards(stage, [(world, levels[name], None) for world, name in places], zoom=1)
    return {place: np.asarray(board.convert("L"), int) for place, board in zip(places, painted, strict=True)}


def square(board, x, y):
    """Return a cell. With half a cell added to `x`, it lies across the wall on the cell's right."""
    left, top = int(x * PITCH_PX) + WALL_PX, y * PITCH_PX + WALL_PX
    return board[top : top + CELL_PX, left : left + CELL_PX]


def bare(board):
    return np.hstack([square(board, *place) for place in BARE])


def gates(board):
    return [square(board, x + 0.5, y) for x, y in GATES]


def differing(first, second):
    return (abs(first - second) >= CLEAR).sum()


@everywhere
def test_a_hole_is_a_dark_pit_in_a_bright_rim(boards, place):
    hole, ground = square(boards[place], *HOLE), bare(boards[place]).mean()
    radius = np.hypot(*(np.indices(hole.shape) - CELL_PX // 2))
    pit, rim = hole[radius < 5].mean(), hole[(radius > 6.5) & (radius < 7.5)].mean()
    assert ground - pit >= CLEAR
    assert rim - pit >= 2 * CLEAR


@everywhere
def test_keys_gates_holes_and_the_gem_stand_out_and_differ(boards, place):
    board = boards[place]
    keys, others = [square(board, *key) for key in KEYS], [square(board, *HOLE), square(board, *GEM)]
    for thing in keys + gates(board) + others:
        assert differing(thing, bare(board).mean()) >= 45
    for first, second in combinations([keys, gates(board), others[:1], others[1:]], 2):
        assert min(differing(one, other) for one in first for other in second) >= 60
    for variants in keys, gates(board):
        assert min(differing(*pair) for pair in combinations(variants, 2)) >= 20


@everywhere
def test_a_wall_is_a_bright_line_with_a_dark_edge(boards, place):
    across = square(boards[place], WALL[0] + 0.5, WALL[1]).mean(axis=0)
    assert across.max() - across.min() >= 2 * CLEAR
    assert abs(across - bare(boards[place]).mean()).max() >= 1.5 * CLEAR


@everywhere
def test_every_ball_stands_out_from_a_calm_ground(boards, place):
    ground = bare(boards[place])
    assert ground.std() < 16
    for material, *_ in BALLS:
        under = Image.fromarray(ground[:, :CELL_PX].astype(np.uint8)).convert("RGBA")
        over = Image.alpha_composite(under, ball.picture(material, CELL_PX, 6, 6))
        assert differing(np.asarray(over.convert("L"), int), ground.mean()) >= 30, material


@pytest.mark.parametrize("world", WORLDS)
def test_blocks_floor_ice_and_sand_all_differ(boards, world):
    floor, ice, sand = (bare(boards[world, name]).mean() for name in GROUNDS)
    block = square(boards[world, "floor"], *BLOCK).mean()
    assert min(abs(block - ground) for ground in (floor, ice, sand)) >= 25
    assert sand - floor >= CLEAR
    assert ice - sand >= 20


def test_no_world_is_another_in_new_colours(boards):
    for piece in bare, lambda board: square(board, *BLOCK):
        likeness = np.corrcoef([piece(boards[world, "floor"]).ravel() for world in WORLDS])
        assert abs(likeness - np.eye(len(WORLDS))).max() < 0.8


def test_every_digit_lies_wholly_on_every_shut_gate():
    digits = [np.asarray(digit)[..., 3] > 0 for digit in locks.number()[1:]]
    assert min((first != second).sum() for first, second in combinations(digits, 2)) >= 3
    for gate in locks.gate()[::FRAMES]:
        plate = np.asarray(Image.alpha_composite(Image.new("RGBA", gate.size, "black"), gate).convert("L"))
        assert plate[5:12, 6:11].min() >= 3 * CLEAR


def test_a_gate_leaves_the_goal_a_flag_and_a_hole_in_sight_and_shows_its_digit(stage):
    things = {cell(2, 2): "G", cell(6, 2): "C", cell(12, 0): "1", cell(12, 5): "<", cell(8, 5): "O"}
    steps = 1, WIDTH, -1, -WIDTH
    shut = {cell(x, 2) + step: "1" for x in (2, 6) for step in steps}
    shut |= {cell(10, 2) + 1: "1", cell(10, 5) + 1: "T"}
    texts = drawn(things | shut), drawn(things | {cell(10, 2) + 1: "1"})
    levels = [("castle", level_of(text), None) for text in texts]
    gated, open_ = (np.asarray(board.convert("L"), int) for board in pictures.boards(stage, levels, zoom=1))
    for place in (2, 2), (6, 2), (8, 5):
        assert (square(gated, *place) == square(open_, *place))[2:-2, 2:-2].all()
    digit = square(gated, 10.5, 2)[4:11, 5:11] < CLEAR
    patches = np.lib.stride_tricks.sliding_window_view(gated < CLEAR, digit.shape)
    assert digit.any() and (patches == digit).all(axis=(2, 3)).sum() == 9


def test_an_open_timed_gate_is_a_gap_and_a_shut_one_is_bright():
    def middle(frame):
        floor = Image.new("RGBA", frame.size, (100, 100, 100))
        return np.asarray(Image.alpha_composite(floor, frame).convert("L"))[3:12, 3:12]

    frames = locks.timed_gate()
    assert all((middle(shut) >= 100 + CLEAR).sum() >= 20 for shut in frames[::FRAMES])
    assert all(middle(opened).max() <= 100 for opened in frames[FRAMES - 1 :: FRAMES])


def test_a_world_that_has_been_read_is_not_kept(start):
    sim = start()
    probe.jump_to(sim, "journey")
    sim.click("A")
    sim.exec("import sys, marble.assets")
    names = sim.eval("list(sys.modules) + dir(marble.assets)")
    assert "marble.assets.journey_art" in names
    assert not [name for name in names if "journey_art_" in name]
