"""The class code: five letters that fix a Lab experiment, on every device and for good.

Each letter is an octal digit. The first holds the options, the next three choose one of 512 mazes,
and the last is a check. Other letters and shorter codes are free for later formats.
"""

import mazes
from marble.rules.const import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

# Few, for two buttons; unlike in shape and sound; and with no vowel or digit to make a word, number or date.
LETTERS = "HJLMQRVX"
LENGTH = const(5)
MAZES = const(512)

# The first of each is the usual one.
SIZES = (39, 21)
ALGORITHMS = ("backtracker", "prim")

_SMALL = const(1)
_PRIM = const(2)
_FOG = const(4)
_EXPERIMENTS = const(8 * MAZES)
_CELLS_PER_LOOP = const(24)  # 15 loops at 39x39, 4 at 21x21


class Experiment:
    """What a code stands for. `start` and `goal` are places in the maze's `tiles`. See `parse` and `make`."""

    def __init__(self, number: int) -> None:
        digits = [number >> shift & 7 for shift in (9, 6, 3, 0)]
        self.code = "".join([LETTERS[digit] for digit in digits + [_check_digit(digits)]])
        self.size = size = SIZES[1 if digits[0] & _SMALL else 0]
        self.algorithm = ALGORITHMS[1 if digits[0] & _PRIM else 0]
        self.fog = bool(digits[0] & _FOG)
        cells = size // 2
        self.loops = 0 if digits[0] & _PRIM else cells * cells // _CELLS_PER_LOOP
        self._seed = number
        random = mazes.Random(_EXPERIMENTS + number)
        self.start = (2 * random.below(cells) + 1) * size + 1
        self.goal = (2 * random.below(cells) + 1) * size + size - 2

    def describe(self) -> str:
        kind = "Prim" if self.algorithm == "prim" else "depth-first"
        return f"{self.size}x{self.size} {kind}" + (", fog" if self.fog else "")

    def layout(self) -> "tuple[mazes.Maze, int, int]":
        """The maze, with its rows from top to bottom as the player sees them; the start; and the goal."""
        maze, steps = self.begin_layout()
        for _ in steps:
            pass
        return maze, self.start, self.goal

    def begin_layout(self) -> "tuple[mazes.Maze, Iterator[int]]":
        """A solid maze, and the short steps that carve it into the one that `layout` gives."""
        maze = mazes.Maze(self.size, self.size)
        maze.set_gaps(1)
        return maze, mazes.carve(self.algorithm, maze, self._seed, self.loops)


def parse(text: str) -> Experiment:
    """The experiment of a code in any letter case. Raises ValueError with a line for the user."""
    code = text.strip().upper()
    if len(code) != LENGTH or code.strip(LETTERS):
        raise ValueError(f"a class code is {LENGTH} letters out of {LETTERS}")
    number = 0
    for letter in code[:-1]:
        number = number << 3 | LETTERS.index(letter)
    experiment = Experiment(number)
    if experiment.code != code:
        raise ValueError(f"{code} has a wrong letter")
    return experiment


def make(
    random_number: int, size: int = SIZES[0], algorithm: str = ALGORITHMS[0], fog: bool = False
) -> Experiment:
    """An experiment with these options, in the maze that `random_number` picks."""
    options = SIZES.index(size) * _SMALL + ALGORITHMS.index(algorithm) * _PRIM + fog * _FOG
    while True:
        experiment = Experiment(options * MAZES + random_number % MAZES)
        # A letter three times in a row is easy to miscount.
        if not any(letter * 3 in experiment.code for letter in LETTERS):
            return experiment
        random_number += 73  # one more in each of the three digits


def _check_digit(digits: "list[int]") -> int:
    """A 3-bit CRC, which changes if any one letter is wrong or any two have changed places."""
    check = 1  # or a code of first letters, which is what pressing A five times enters, would pass
    for digit in digits:
        check = (check ^ digit) << 1
        if check & 8:
            check ^= 0b1011
    return check
