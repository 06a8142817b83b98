"""A lesson: what a teacher decides beforehand, and the links and words that follow from it."""

import math
import re
import secrets
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

from marble.lab import code, marks
from marble.lab.experiment import FOG_GROUPS, GROUPS, INSIGHT, LEARNING, NAMED_GROUPS, TRANSFER, Experiment
from marblestick.report import duration
from marblestick.report.notes import Note
from marblestick.text import later, plain, tr, tr_in, tr_n

LONGEST_GROUP_NAME = 20
MOST_SEATS = 999
FORM_FIELD = "RESULTS"

# Each design has a title and a question.
DESIGNS = {
    LEARNING: (later("Learning"), later("How fast do we learn a maze?")),
    FOG_GROUPS: (later("Two groups: fog and clear"), later("Does it matter how much of the maze we see?")),
    NAMED_GROUPS: (later("Two groups"), later("Does this condition matter?")),
    TRANSFER: (later("Transfer"), later("Did we learn the route, or only to steer?")),
    INSIGHT: (later("Insight"), later("Did we learn a list of turns, or a map?")),
}

_ADDRESS = re.compile(r"(?P<scheme>https?://)?\w[\w.-]{0,250}(:\d+)?([/?#].{0,500})?", re.IGNORECASE)
_OWN_COMPUTER = re.compile(r"(.*\.)?localhost|127(\.\d+){3}")
_LINK_FIELDS = ("code", "mark", "a", "b", "seats", "form")
_CLASS_FIELDS = (*_LINK_FIELDS, "trial-run")


@dataclass(frozen=True)
class Lesson:
    """One class's experiment. `names` are those of groups A and B, and `seats` is the class's size.

    Bad names, seats or a bad form raise a Note, and a bad mark raises ValueError.
    """

    code: str
    names: tuple[str, str] = ("", "")
    seats: int = 0
    form: str = ""
    mark: str = ""

    def __post_init__(self) -> None:
        check_class(self.names, self.seats)
        marks.read(self.mark)
        if self.form and not (self.form.startswith("https://") and FORM_FIELD in self.form):
            way_out = later("give the form's pre-filled https link, with {word} typed as the answer")
            raise Note(way_out, word=FORM_FIELD)

    @cached_property
    def experiment(self) -> Experiment:
        return code.parse(self.code)

    def link(self, site: str, group: str = "") -> str:
        """Return the link of one group, or else the one link that puts each seat in a group."""
        found = _ADDRESS.fullmatch(plain(site).strip())
        if not found:
            way_out = later('"{site}" is not a web address such as https://example.org/maze/')
            raise Note(way_out, site=site[:80])
        address = urlsplit(found[0] if found["scheme"] else f"https://{found[0]}")
        if address.scheme == "http" and not _OWN_COMPUTER.fullmatch(address.hostname or ""):
            raise Note(later("the game does not run at an http:// address: use https://"))
        names = self.names if self.experiment.design == NAMED_GROUPS else ("", "")
        ours = (self.experiment.for_group(group).code, self.mark, *names, self.seats, self.form)
        fields = {name: value for name, value in zip(_LINK_FIELDS, ours, strict=True) if value}
        # The site may be given as another class's link. The page also reads fields after the "#".
        given = parse_qsl(f"{address.query}&{address.fragment}")
        kept = {name: value for name, value in given if plain(name).strip().lower() not in _CLASS_FIELDS}
        query = urlencode(kept | fields, quote_via=quote)
        return address._replace(path=address.path.replace(" ", "%20"), query=query, fragment="").geturl()

    def minutes(self, sharing: int = 1) -> int:
        """Estimate by when nine students in ten finish, if `sharing` of them take turns on each device."""
        return math.ceil(duration.seconds(self.experiment, sharing) / 60)


def new(names: tuple[str, str] = ("", ""), seats: int = 0, form: str = "", **options: Any) -> Lesson:
    """Return a lesson in a maze picked at random. `options` are those of `marble.lab.code.make`."""
    return Lesson(code.make(secrets.randbelow(code.MAZES), **options).code, names, seats, form, marks.new())


def another(lesson: Lesson, taken_codes: Collection[str] = ()) -> Lesson:
    """Return the same lesson for another class: with a new mark, and its own code while the maze has one."""
    free = [each.code for each in lesson.experiment.other_classes() if each.code not in taken_codes]
    return replace(lesson, code=free[0] if free else lesson.code, mark=marks.new())


def check_class(names: tuple[str, str], seats: int) -> None:
    if max(map(len, names)) > LONGEST_GROUP_NAME or (names[0] and names[0] == names[1]):
        way_out = later("give the groups two different names of up to {most} letters")
        raise Note(way_out, most=LONGEST_GROUP_NAME)
    if not 0 <= seats <= MOST_SEATS:
        raise Note(later("a class has up to {most} seats"), most=MOST_SEATS)


def group_name(experiment: Experiment, group: str, names: tuple[str, str]) -> str:
    at = GROUPS.index(group)
    if experiment.design == FOG_GROUPS:
        return (tr_in("group", "Fog"), tr_in("group", "Clear"))[at]
    return (experiment.design == NAMED_GROUPS and names[at]) or tr("Group {letter}").format(letter=group)


def settings(experiment: Experiment) -> list[str]:
    """Return short facts about the experiment, to stand side by side."""
    if experiment.design == INSIGHT:
        facts = [tr("three paths")]
    elif experiment.algorithm == "prim":
        facts = [tr("{size}\u00d7{size} maze with short dead ends").format(size=experiment.size)]
    else:
        facts = [tr("{size}\u00d7{size} maze with long corridors").format(size=experiment.size)]
    if experiment.fog and experiment.design != FOG_GROUPS:
        facts.append(tr("in fog"))
    if count := experiment.trials:
        facts.append(tr_n("{count} trial", "{count} trials", count).format(count=count))
    return facts
