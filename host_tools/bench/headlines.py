"""The performance page's table: what a user would feel, each as the worst of the rows that measure it."""

import math
from dataclasses import replace
from fnmatch import fnmatchcase

from bench.table import Row

Sections = list[tuple[str, list[Row]]]

_MORE_IS_BETTER = ("fps", "Hz", "%")

# Each headline has patterns of "suite: row", with | between them.
HEADLINES = {
    "Estimated on the stick": {
        "`main.py` to first picture": "start: * to first picture",
        "`main.py` to playable in Classic": "start: `main.py` to playable",
        "`main.py` to Calm, Journey or Lab": "start: `main.py` to [CJ]*|calm: `main.py`*|lab: *first screen",
        "Opening a mode for the first time": "start: Open *",
        "Classic: frame rate": "classic: Sense, step, draw",
        "Tilt to pixels, 99th percentile": "classic: *ilt to pixels*|journey: Tilt to pixels*",
        "Knock heard after the hit": "classic: Knock*",
        "Next maze": "classic: *ext maze",
        "Halted in Classic": "classic: Processor halted, *",
        "Halted in Calm": "calm: Processor halted*",
        "Halted in the busiest level": "journey: Processor halted*",
        "Halted in the menu": "classic: Processor halted in the menu",
        "Journey: loading a level": "journey: Slowest later level*|journey: Next level after*",
        "Journey: the first load, with its code": "journey: First load*",
        "Journey: goal to result": "journey: Goal to result*",
        "Journey: longest stall, to collect": "journey: Longest stall*",
        "Journey: scrolling, with a ghost": "journey: Scrolling, with*",
        "Lab: scrolling": "lab: *frames that move the board",
        "Lab: first trial, A pressed at once": "lab: *first trial, pressed at once",
        "Lab: first trial, after 3 s of reading": "lab: *after 3 s of reading",
        "Calm: gliding": "calm: In a glide*",
        "3D maze: walking, with no thread": "screensaver: Walking*",
        "3D maze: an edit, to the new colours": "screensaver: Trapping*",
        "Garbage in play": "*: *[Gg]arbage*",
        "Sound gaps, also on a stick half as fast": "*: *[Ss]ound gaps*",
        "Native code": "classic: Native code*",
    },
    "Timed in Chromium": {
        "Class link: download": "web: What a class link*",
        "Class link: playable, throttled": "web: Class link to playable*",
        "Frame rate, throttled": "web: Classic*|web: *, CPU throttled * times",
        "Teacher: first report, nothing cached": "teacher: First report, nothing cached",
        "Teacher: first report at 10 Mbit/s": "teacher: First report at*",
        "Teacher: one more result": "teacher: One more result*",
        "Editor: download": "editor: *download*",
        "Editor: usable, or a link playable, throttled": "editor: *10 Mbit/s",
        "Editor: a stroke is seen, throttled": "editor: *stroke*",
        "Editor: the full picture, throttled": "editor: *full picture*",
        "Editor: Play, throttled": "editor: Play to*",
    },
    "Commands": {
        "An unchanged `make build`": "host: An unchanged*",
        "`make mazes`": "mazes: `make mazes`",
        "Making mazes, times mazelib's rate": "mazes: *geometric mean*",
        "A class's report": "report: One class, page*",
        "A report of 100,000 rows": "report: 100,000*|report: The same*",
    },
}


def headlines(rows: dict[str, Row]) -> Sections:
    """Return the headlines that these rows, named "suite: row", give."""
    sections: Sections = []
    for title, wanted in HEADLINES.items():
        found = {name: _matching(rows, patterns) for name, patterns in wanted.items()}
        worst = [replace(max(each, key=_badness), name=name) for name, each in found.items() if each]
        sections += [(title, worst)] if worst else []
    return sections


def _matching(rows: dict[str, Row], patterns: str) -> list[Row]:
    """Return the rows that match, in the unit of the first."""
    found = [
        row for pattern in patterns.split("|") for name, row in rows.items() if fnmatchcase(name, pattern)
    ]
    return [row for row in found if row.unit == found[0].unit]


def _badness(row: Row) -> float:
    more_is_better = row.unit in _MORE_IS_BETTER or row.at_least is not None
    return math.inf if math.isnan(row.value) else -row.value if more_is_better else row.value
