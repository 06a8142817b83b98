"""The experiment that a class code stands for: a design, its trials, a maze, and perhaps a group."""

from binascii import crc32

import mazes
from marble.lab import letters, plans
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
# Insight's last trials. Only someone who knows the maze's plan takes the paths middle, middle, long, middle.
# Someone with a habit never takes the long one, and someone who alternates never takes the middle one twice.
_BLOCKS = (NEAR_BLOCK, NEAR_BLOCK, FAR_BLOCK, NEAR_BLOCK)
_OLD_BLOCKS = (NEAR_BLOCK, FAR_BLOCK)

FEWEST_TRIALS = {LEARNING: 2, FOG_GROUPS: 2, NAMED_GROUPS: 2, TRANSFER: 3, INSIGHT: 8}
MOST_TRIALS = plans.MOST_TRIALS
USUAL_TRIALS = const(6)
GROUPS = ("A", "B")
MAZES = const(512)

# The first of each is the usual one.
SIZES = (39, 21)
ALGORITHMS = ("backtracker", "prim")

# The bits of the digit that holds the options.
_SMALL = const(1)
_PRIM = const(2)
_FOG = const(4)

_GROUP_DIGITS = ("",) + GROUPS


def usual_trials(design: str) -> int:
    return max(USUAL_TRIALS, FEWEST_TRIALS[design])


def check_trials(design: str, trials: int, is_old: bool = False) -> None:
    """Raise ValueError, with a line for the user, unless a nine-letter code can have this many trials."""
    fewest = FEWEST_TRIALS[design]
    if design == INSIGHT and is_old:
        fewest -= len(_BLOCKS) - len(_OLD_BLOCKS)
    if not fewest <= trials <= MOST_TRIALS:
        raise ValueError(f"this design has {fewest} to {MOST_TRIALS} trials, not {trials}")


class Experiment:
    """The meaning of a class code. With 0 `trials` it has no end, and five letters.

    `class_number` gives classes that share a maze different codes. It is 0 in an old code, which has
    other small mazes, and only two blocks in Insight.
    """

    def __init__(
        self,
        number: int,
        size: int,
        algorithm: str,
        fog: bool,
        design: str = LEARNING,
        trials: int = 0,
        group: str = "",
        class_number: int = 0,
    ) -> None:
        if design == INSIGHT:
            size, algorithm, fog = SIZES[0], ALGORITHMS[0], True
        self.number = number
        self.size = size
        self.algorithm = algorithm
        self.design = design
        self.trials = trials
        self.class_number = class_number
        self.is_old = not class_number
        self.blocks = () if design != INSIGHT else _OLD_BLOCKS if self.is_old else _BLOCKS
        self.has_groups = design in (FOG_GROUPS, NAMED_GROUPS, TRANSFER)
        self.group = group if self.has_groups else ""
        self.needs_seat = self.has_groups and not group
        self.fog = group == GROUPS[0] if design == FOG_GROUPS else fog
        self.code = letters.spell(self._digits(self.group))
        self.class_code = letters.spell(self._digits(""))

    @classmethod
    def from_digits(cls, digits: "list[int]") -> "Experiment | None":
        """Return the experiment, or None if the digits hold a value that this release does not use."""
        options, high, middle, low = digits[1:5] if len(digits) > 4 else digits
        number = high << 6 | middle << 3 | low
        size, algorithm = SIZES[bool(options & _SMALL)], ALGORITHMS[bool(options & _PRIM)]
        fog = bool(options & _FOG)
        if len(digits) == 4:
            return cls(number, size, algorithm, fog)
        try:
            design = DESIGNS[digits[0]]
            trials, group, class_number = plans.unpack((digits[5] << 6 | digits[6] << 3 | digits[7]) ^ number)
            check_trials(design, trials, not class_number)
        except (IndexError, ValueError):
            return None
        experiment = cls(number, size, algorithm, fog, design, trials, _GROUP_DIGITS[group], class_number)
        return experiment if experiment.code == letters.spell(digits) else None

    def describe(self) -> str:
        """Return the maze's options in English."""
        if self.design == INSIGHT:
            return "three paths, fog"
        kind = "Prim" if self.algorithm == "prim" else "depth-first"
        return f"{self.size}x{self.size} {kind}" + (", fog" if self.fog else "")

    # Classes and groups.

    @property
    def maze_key(self) -> "tuple[object, ...]":
        """A value that is equal for classes with the same mazes, design and trials."""
        return self.number, self._options(), self.design, self.trials, self._is_revised()

    def other_classes(self) -> "list[Experiment]":
        """Return the experiments that differ from this one only in their code, the next one first."""
        others = [self._with("", number) for number in plans.other_numbers(self.trials, self.class_number)]
        return [each for each in others if each.maze_key == self.maze_key]

    def for_group(self, group: str) -> "Experiment":
        return self._with(group, self.class_number)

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
        """Return what a trial is for. Only those whose role is LEARNING belong in a learning curve."""
        if self.design == TRANSFER and trial == self.trials:
            return TRANSFER
        if self.design != INSIGHT:
            return LEARNING
        if trial <= len(FORCED_PATHS):
            return FORCED
        block = trial - 1 - self.trials + len(self.blocks)
        return self.blocks[block] if 0 <= block < len(self.blocks) else LEARNING

    def maze_of(self, trial: int) -> int:
        """Return 0, or 1 for the second maze of Transfer."""
        return int(self.design == TRANSFER and (trial == self.trials) != (self.group == GROUPS[1]))

    @property
    def band(self) -> "tuple[int, int] | None":
        """The fewest and the most cells that its shortest route can have."""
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
        search = (layouts.out_of_sight if self._is_revised() else layouts.in_band)(size, algorithm, seed)
        if self.design == TRANSFER:
            return (yield from layouts.matched_pair(search))[self.maze_of(trial)]
        return (yield from layouts.first(search))

    def three_paths(self) -> "ThreePaths":
        from marble.lab.insight import ThreePaths

        return ThreePaths(self.number)

    def _with(self, group: str, class_number: int) -> "Experiment":
        maze = self.number, self.size, self.algorithm, self.fog
        return Experiment(*maze, self.design, self.trials, group, class_number)

    def _is_revised(self) -> bool:
        """Tell whether an old code with the same options has other mazes or trials."""
        return not self.is_old and (self.design == INSIGHT or self.size == SIZES[1])

    def _options(self) -> int:
        fog = self.fog and self.design != FOG_GROUPS
        return SIZES.index(self.size) * _SMALL + ALGORITHMS.index(self.algorithm) * _PRIM + fog * _FOG

    def _digits(self, group: str) -> "list[int]":
        digits = [self._options()] + letters.octal(self.number)
        if not self.trials:
            return digits
        # The maze's digits are mixed into the last three, or some options would always repeat a letter.
        mixed = plans.pack(self.trials, _GROUP_DIGITS.index(group), self.class_number) ^ self.number
        return [DESIGNS.index(self.design)] + digits + letters.octal(mixed)
