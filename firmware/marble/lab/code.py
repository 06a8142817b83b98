"""Reading and making class codes. A code means one experiment on every device, and in every release."""

from marble.lab import letters
from marble.lab.experiment import ALGORITHMS as ALGORITHMS
from marble.lab.experiment import LEARNING, Experiment, check_trials, usual_trials
from marble.lab.experiment import MAZES as MAZES
from marble.lab.experiment import SIZES as SIZES
from marble.lab.letters import FIRST_LETTERS, LONG, SHORT
from marble.lab.letters import LETTERS as LETTERS
from marble.lab.typed import plain

PATTERN = f"(?:[{FIRST_LETTERS}][{LETTERS}]{{{LONG - 1}}}|[{LETTERS}]{{{SHORT}}})"


class CodeError(ValueError):
    """A text that is no class code. The `reason` is "shape", "letter" or "newer"."""

    def __init__(self, reason: str, message: str) -> None:
        super().__init__(message)
        self.reason = reason


def parse(text: str) -> Experiment:
    """Return the experiment of a code as it was typed, or raise CodeError."""
    code = plain(text).upper().replace(" ", "").replace("-", "")
    digits = letters.read(code)
    if not (digits or letters.is_nearly_code(code)):
        raise CodeError("shape", f"a class code is {LONG} letters, or {SHORT} letters out of {LETTERS}")
    if not digits or letters.spell(digits) != code:
        raise CodeError("letter", f"{code} has a wrong letter")
    experiment = Experiment.from_digits(digits)
    if not experiment:
        raise CodeError("newer", f"{code} has wrong letters, or needs a newer Marblestick")
    return experiment


def make(
    random_number: int,
    size: int = SIZES[0],
    algorithm: str = ALGORITHMS[0],
    fog: bool = False,
    design: str = LEARNING,
    trials: "int | None" = None,
) -> Experiment:
    """Return a class's experiment, in the maze that `random_number` picks. Bad `trials` raise ValueError."""
    trials = usual_trials(design) if trials is None else trials
    check_trials(design, trials)
    while True:
        experiment = Experiment(random_number % MAZES, size, algorithm, fog, design, trials, class_number=1)
        # A letter three times in a row is easy to miscount.
        codes = " ".join([experiment.code] + [each.code for each in experiment.groups()])
        if not any(letter * 3 in codes for letter in LETTERS):
            return experiment
        random_number += 83  # this changes all three digits, and reaches every maze


def spaced(code: str) -> str:
    """Return a nine-letter code in threes, which is easier to copy."""
    return f"{code[:3]} {code[3:6]} {code[6:]}" if len(code) == LONG else code
