"""A trial: what Lab records of one attempt at a maze. The stick, the page and the report all use it."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

INPUTS = ("tilt", "keys", "touch")
PATHS = ("short", "middle", "long")  # of the Insight maze
RUN_BYTES = 6

# The order of the values in a stored row.
FIELDS = (
    "run",
    "participant",
    "maze",
    "trial",
    "time_ms",
    "errors",
    "path_cells",
    "shortest_cells",
    "finished",
    "input",
    "choice",
    "idle_ms",
    "class_mark",
    "route",
)
_RESULT_VALUES = FIELDS.index("idle_ms")
_OLD_IDLE_MS = 180_000  # A row with no `idle_ms` includes this much if idleness ended its attempt.


class Steering:
    """The `kind` of input that steers now, which is one of INPUTS. Only the page changes it."""

    kind = INPUTS[0]


class Trial:
    """One row, whose fields docs/formats.md describes. `Trial(*tuple(trial))` is equal to `trial`."""

    def __init__(
        self,
        run: str,
        participant: "int | str",
        maze: str,
        trial: int,
        time_ms: int,
        errors: int,
        path_cells: int,
        shortest_cells: int,
        finished: int,
        input: str,
        choice: str = "",
        idle_ms: "int | None" = None,
        class_mark: str = "",
        route: str = "",
    ) -> None:
        self.run = run
        self.participant = participant
        self.maze = maze
        self.trial = trial
        self.time_ms = time_ms
        self.errors = errors
        self.path_cells = path_cells
        self.shortest_cells = shortest_cells
        self.finished = finished
        self.input = input
        self.choice = choice
        self.idle_ms = idle_ms
        self.class_mark = class_mark
        self.route = route

    @property
    def interrupted(self) -> bool:
        """Whether the attempt was cut off before it could be stored, so that its three measures are 0."""
        return not (self.finished or self.time_ms or self.path_cells)

    @property
    def may_hold_idle_time(self) -> bool:
        """Whether the row cannot tell how much of its time was spent in the maze."""
        return self.idle_ms is None and not self.finished and self.time_ms >= _OLD_IDLE_MS

    def result(self) -> "tuple[Any, ...]":
        """Return the values that every copy of this attempt has. A hand-in may have thinned its route."""
        return tuple(self)[:_RESULT_VALUES]

    def __iter__(self) -> "Iterator[Any]":
        return iter([getattr(self, name) for name in FIELDS])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Trial) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return f"Trial{tuple(self)}"


def run_name(random_bytes: bytes) -> str:
    """Return the `run` of a new participant, from RUN_BYTES random bytes."""
    return "run-" + random_bytes.hex()


def hundredths(time_ms: int) -> int:
    """Return the time as a CSV file holds it."""
    return (time_ms + 5) // 10


def stopwatch_text(time_ms: int) -> str:
    """Return the time as people see it, on the stick and in the report: cut to a tenth, as on a stopwatch."""
    whole, tenth = divmod(hundredths(time_ms) // 10, 10)
    return f"{whole}.{tenth}"
