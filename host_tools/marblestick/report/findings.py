"""What each design finds, as numbers and a verdict. Every rule here is fixed before the lesson.

A trial that was not finished gives a lower bound, and one that was never reached gives nothing.
"""

from collections.abc import Iterable
from statistics import median
from typing import NamedTuple

from marble.lab.experiment import FAR_BLOCK, FOG_GROUPS, INSIGHT, NAMED_GROUPS, TRANSFER, Experiment
from marble.lab.insight import MAP_CHOICES
from marblestick.report import bounds, totals
from marblestick.report.bounds import Time
from marblestick.report.intervals import RARE, Split
from marblestick.report.learning import Class, Result, Student
from marblestick.report.totals import OfGroups

NONE = "none"  # the verdict when the results cannot tell

_TRIALS_COMPARED = 3  # A condition matters most at first, and nearly everyone gets this far.
_RARE_LIST = 0.01  # Insight predicts a map, which needs RARE on its own side. A list needs this.


class Change(NamedTuple):
    """Two times of each student, where it is sure which is longer or that they are equal."""

    before: list[Time]
    after: list[Time]

    @property
    def counted(self) -> int:
        return len(self.before)

    @property
    def split(self) -> Split:
        """How many got slower, and how many faster."""
        pairs = list(zip(self.before, self.after, strict=True))
        return Split(sum(b.exceeds(a) for a, b in pairs), sum(a.exceeds(b) for a, b in pairs))


class Learning(NamedTuple):
    verdict: str
    counted: int  # the students on whom the verdict rests
    change: Change


class Groups(NamedTuple):
    verdict: str
    counted: int
    trials: int
    totals: OfGroups
    estimates: OfGroups  # of the totals, had everyone finished
    slower_in: tuple[int, int]  # so many pairs of one student from each group
    chance: float


class Transfer(NamedTuple):
    verdict: str
    counted: int
    practice: Change  # from the first trial to the last in the same maze
    from_previous: Change
    from_first: Change


class Insight(NamedTuple):
    """In both splits, `ones` chose as a map would."""

    verdict: str
    counted: int
    near: Split
    far: Split


def of(school_class: Class) -> Learning | Groups | Transfer | Insight:
    design = school_class.experiment.design
    if design in (FOG_GROUPS, NAMED_GROUPS):
        return groups(school_class)
    if design == TRANSFER:
        return transfer(school_class)
    return insight(school_class) if design == INSIGHT else learning(school_class)


def learning(school_class: Class) -> Learning:
    """Compare each student's first and last timed trial, however far they got."""
    timed = [each for each in school_class.students if each.curve]
    change = _change((each.curve[0].time, last) for each in timed if (last := _last_time(each)))
    verdict = NONE
    if sign := _sign(school_class, change):
        before, after = map(bounds.middle, change)
        # The sentence gives these medians, so they must agree with the test.
        if sign > 0 and after.exceeds(before):
            verdict = "slower"
        elif sign < 0 and before.exceeds(after):
            verdict = "faster"
    return Learning(verdict, change.counted, change)


def ends(school_class: Class) -> list[tuple[Result, Result]]:
    """Return the first and the last timed trial of each student who has two."""
    return [(each.curve[0], each.curve[-1]) for each in school_class.students if each.curve[1:]]


def groups(school_class: Class) -> Groups:
    """Compare the totals of the first trials, of everyone who began."""
    trials = min(_TRIALS_COMPARED, school_class.experiment.trials)
    students = list(school_class.groups.values())
    a, b = known = totals.known(students, trials)
    longer = bounds.longer_pairs(a, b), bounds.longer_pairs(b, a)
    # A total that was cut so early that it exceeds none of the other group's tells nothing.
    count = sum(
        not time.is_cut or pairs > 0 for time, pairs in zip(a + b, longer[0] + longer[1], strict=True)
    )
    # If only its quick students finish, a group looks quick. So the test must hold for the estimates too.
    estimates = totals.carried_on(students, trials)
    z = median([0, bounds.gehan_z(*known), bounds.gehan_z(*estimates)])  # the weaker, or 0 if they disagree
    chance, verdict = bounds.chance_of(z), NONE
    if school_class.is_enough(count) and chance < RARE:
        verdict = "a-slower" if z > 0 else "b-slower"
    return Groups(verdict, count, trials, known, estimates, (sum(longer[0]), sum(longer[1])), chance)


def transfer(school_class: Class) -> Transfer:
    """Compare each student's time in the new maze with their last and their first timed trial."""
    last = school_class.experiment.trials
    reached = [
        (each.curve, new.time)
        for each in school_class.students
        if each.curve and (new := each.results.get(last)) and not new.has_gap
    ]
    from_previous, from_first = (_change((curve[end].time, new) for curve, new in reached) for end in (-1, 0))
    # A new maze may be slower for other reasons. It shows a lost route only if the old one had got quicker.
    practice = _change((curve[0].time, curve[-1].time) for curve, _ in reached)
    slower, faster = practice.split
    counts = {}  # of the students who show each thing that was learned
    if faster > slower and _sign(school_class, from_previous) > 0:
        counts["route"] = from_previous.counted
    if _sign(school_class, from_first) < 0:
        counts["steering"] = from_first.counted
    verdict = "both" if len(counts) == 2 else next(iter(counts), NONE)
    count = min(counts.values(), default=max(from_previous.counted, from_first.counted))
    return Transfer(verdict, count, practice, from_previous, from_first)


def insight(school_class: Class) -> Insight:
    """Test the far choice against a half, if the choices at the near block were no guesses."""
    roles = school_class.experiment.blocks
    near, far = [], []
    for student in school_class.students:
        if all(paths := choices(school_class, student)):
            as_a_map = [path == MAP_CHOICES[role] for role, path in zip(roles, paths, strict=True)]
            far.append(as_a_map.pop(roles.index(FAR_BLOCK)))
            near.append(all(as_a_map))
    at_near = _split(near)
    if school_class.experiment.is_old:  # It has the near block only once.
        at_far = _split(far)
        is_clear = at_near.sign > 0 and at_far.sign != 0
    else:
        at_far = _split([took_long for took_long, steady in zip(far, near, strict=True) if steady])
        limit = RARE if at_far.ones > at_far.others else _RARE_LIST
        is_clear = at_near.ones > at_near.others and at_far.one_way_chance < limit
    verdict = NONE
    if is_clear and school_class.is_enough(at_near.total):
        verdict = "map" if at_far.ones > at_far.others else "list"
    return Insight(verdict, at_near.total, at_near, at_far)


def blocks(experiment: Experiment) -> dict[int, str]:
    """Return the role of each trial that has a block, by its number."""
    return dict(enumerate(experiment.blocks, experiment.trials + 1 - len(experiment.blocks)))


def choices(school_class: Class, student: Student) -> tuple[str, ...]:
    """Return the path first taken at each block, with "" where that is not known."""
    found = map(student.results.get, blocks(school_class.experiment))
    return tuple(result.choice if result else "" for result in found)


def _last_time(student: Student) -> Time | None:
    """Return the last known time after the first, or an unfinished one that already exceeds the first."""
    first, *later = student.curve
    *_, last = student.results.values()
    if not (last.finished or last.has_gap) and last.time.exceeds(first.time):
        return last.time
    return later[-1].time if later else None


def _change(pairs: Iterable[tuple[Time, Time]]) -> Change:
    sure = [(before, after) for before, after in pairs if not after.is_cut or after.exceeds(before)]
    return Change([before for before, _ in sure], [after for _, after in sure])


def _sign(school_class: Class, change: Change) -> int:
    """Return 1 if the class got slower, -1 if it got faster, and 0 if too few count or chance explains it."""
    return change.split.sign if school_class.is_enough(change.counted) else 0


def _split(answers: list[bool]) -> Split:
    return Split(answers.count(True), answers.count(False))
