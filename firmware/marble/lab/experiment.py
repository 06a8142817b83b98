"""An experiment is what a class code stands for: a design, its trials, a maze, and perhaps a group."""

from binascii import crc32

import mazes
from marble.lab import letters
from marble.lab.typed import seat
from marble.rules.const import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from marble.lab.insight import ThreePaths
    from marble.lab.layouts import Layout

LEARNING = "learning"
FOG_GROUPS = "fog"
NAMED_GROUPS = "groups"
TRANSFER = "transfer"
INSIGHT = "insight"
DESIGNS = (LEARNING, FOG_GROUPS, NAMED_GROUPS, TRANSFER, INSIGHT)  # in the order of their first letters

# The role of a trial is LEARNING, TRANSFER or one of these.
FORCED = "forced"
NEAR_BLOCK = "near block"
FAR_BLOCK = "far block"
FORCED_PATHS = ("long", "middle", "short")  # in Insight's first trials

FEWEST_TRIALS = {LEARNING: 2, FOG_GROUPS: 2, NAMED_GROUPS: 2, TRANSFER: 3, INSIGHT: 6}
MOST_TRIALS = const(40)
USUAL_TRIALS = const(8)
GROUPS = ("A", "B")
MAZES = const(512)

# The first of each is the usual one.
SIZES = (39, 21)
ALGORITHMS = ("backtracker", "prim")

# These are the bits of the digit that holds the options.
_SMALL = const(1)
_PRIM = const(2)
_FOG = const(4)

_GROUP_DIGITS = ("",) + GROUPS


class Experiment:
    """`code.parse` and `code.make` give one. With 0 `trials` it has no end, and a five-letter code."""

    def __init__(
        self,
        number: int,
        size: int,
        algorithm: str,
        fog: bool,
        design: str = LEARNING,
        trials: int = 0,
        group: str = "",
    ) -> None:
        if design == INSIGHT:
            size, algorithm, fog = SIZES[0], ALGORITHMS[0], True
        self.number = number
        self.size = size
        self.algorithm = algorithm
        self.design = design
        self.trials = trials
        self.has_groups = design in (FOG_GROUPS, NAMED_GROUPS, TRANSFER)
        self.group = group if self.has_groups else ""
        self.needs_seat = self.has_groups and not group
        self.fog = group == GROUPS[0] if design == FOG_GROUPS else fog
        self.code = letters.spell(self._digits(self.group))
        self.class_code = letters.spell(self._digits(""))

    @classmethod
    def from_digits(cls, digits: "list[int]") -> "Experiment | None":
        """Return None if the digits hold a value that this release does not use."""
        options, high, middle, low = digits[1:5] if len(digits) > 4 else digits
        number = high << 6 | middle << 3 | low
        size, algorithm = SIZES[bool(options & _SMALL)], ALGORITHMS[bool(options & _PRIM)]
        if len(digits) == 4:
            return cls(number, size, algorithm, bool(options & _FOG))
        try:
            design, group = DESIGNS[digits[0]], _GROUP_DIGITS[digits[7] ^ low]
            trials = (digits[5] ^ high) << 3 | digits[6] ^ middle
            experiment = cls(number, size, algorithm, bool(options & _FOG), design, trials, group)
            experiment.check_trials()
        except (IndexError, ValueError):
            return None
        return experiment if experiment.code == letters.spell(digits) else None

    def check_trials(self) -> None:
        """Raise ValueError, with a line for the user, unless a nine-letter code can have this many trials."""
        fewest = FEWEST_TRIALS[self.design]
        if not fewest <= self.trials <= MOST_TRIALS:
            raise ValueError(f"this design has {fewest} to {MOST_TRIALS} trials, not {self.trials}")

    def describe(self) -> str:
        """Return the maze's options in English."""
        if self.design == INSIGHT:
            return "three paths, fog"
        kind = "Prim" if self.algorithm == "prim" else "depth-first"
        return f"{self.size}x{self.size} {kind}" + (", fog" if self.fog else "")

    # Groups.

    def for_group(self, group: str) -> "Experiment":
        return Experiment(self.number, self.size, self.algorithm, self.fog, self.design, self.trials, group)

    def groups(self) -> "list[Experiment]":
        return [self.for_group(group) for group in GROUPS if self.has_groups]

    def for_participant(self, label: "int | str") -> "Experiment":
        """Return the experiment of this person's group.

        A coin splits seats 1 and 2, another splits 3 and 4, and so on, so a class of any size is balanced.
        """
        if not self.needs_seat:
            return self
        pair, second = divmod(seat(label) - 1, 2)
        seed = f"{self.code} {pair if seat(label) else label}"
        return self.for_group(GROUPS[mazes.Random(crc32(seed.encode())).below(2) ^ second])

    # Trials, which count from 1.

    def role(self, trial: int) -> str:
        """Only trials whose role is LEARNING belong in a learning curve."""
        if self.design == TRANSFER and trial == self.trials:
            return TRANSFER
        if self.design != INSIGHT:
            return LEARNING
        if trial <= len(FORCED_PATHS):
            return FORCED
        return {self.trials: FAR_BLOCK, self.trials - 1: NEAR_BLOCK}.get(trial, LEARNING)

    def maze_of(self, trial: int) -> int:
        """Return 0, or 1 for the second maze of Transfer."""
        return int(self.design == TRANSFER and (trial == self.trials) != (self.group == GROUPS[1]))

    @property
    def band(self) -> "tuple[int, int] | None":
        """These are the fewest and the most cells that its shortest route can have."""
        from marble.lab import insight, layouts

        if self.design == INSIGHT:
            return insight.BAND
        return layouts.BANDS[self.size] if self.trials else None

    def layout(self, trial: int = 1) -> "Layout":
        """Return a trial's maze, start and goal. Its rows run from the top, as the player sees them."""
        steps = self.lay_out(trial)
        while True:
            try:
                next(steps)
            except StopIteration as done:
                layout: Layout = done.value
                return layout

    def lay_out(self, trial: int) -> "Generator[object, None, Layout]":
        """Do the work of `layout` in short steps."""
        if self.design == INSIGHT:
            paths = self.three_paths()
            return paths.maze, paths.start, paths.goal
        from marble.lab import layouts

        size, algorithm = self.size, self.algorithm
        if not self.trials:
            return (yield from layouts.any_length(size, algorithm, self._options() * MAZES + self.number))
        seed = (self._options() & ~_FOG) * MAZES + self.number  # fog never changes the maze
        if self.design == TRANSFER:
            return (yield from layouts.matched_pair(size, algorithm, seed))[self.maze_of(trial)]
        return (yield from layouts.in_band(size, algorithm, seed))

    def three_paths(self) -> "ThreePaths":
        from marble.lab.insight import ThreePaths

        return ThreePaths(self.number)

    def _options(self) -> int:
        fog = self.fog and self.design != FOG_GROUPS
        return SIZES.index(self.size) * _SMALL + ALGORITHMS.index(self.algorithm) * _PRIM + fog * _FOG

    def _digits(self, group: str) -> "list[int]":
        high, middle, low = self.number >> 6, self.number >> 3 & 7, self.number & 7
        digits = [self._options(), high, middle, low]
        if not self.trials:
            return digits
        # The maze's digits are mixed into the last three, or some options would always repeat a letter.
        mixed = [self.trials >> 3 & 7 ^ high, self.trials & 7 ^ middle, _GROUP_DIGITS.index(group) ^ low]
        return [DESIGNS.index(self.design)] + digits + mixed
