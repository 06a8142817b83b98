"""What each design finds, as numbers. Every measure here is fixed before the lesson."""

import math
from statistics import median
from typing import NamedTuple

from marble.lab.experiment import FAR_BLOCK, NEAR_BLOCK
from marble.lab.insight import MAP_CHOICES
from marblestick.report import intervals
from marblestick.report.intervals import Interval
from marblestick.report.learning import Class, Student, well_attended

CHANCE_AT_A_BLOCK = 0.5
CHANCE_AT_BOTH = CHANCE_AT_A_BLOCK**2


class Change(NamedTuple):
    """Two values of each student, at the same place in `before` and `after`."""

    before: list[float]
    after: list[float]

    @property
    def interval(self) -> Interval:
        return intervals.of_median([b - a for a, b in zip(self.before, self.after, strict=True)])


class Comparison(NamedTuple):
    """The groups' scores, and how much longer group A took."""

    scores: dict[str, list[float]]
    difference: Interval | None


class Transfer(NamedTuple):
    from_first: Change
    from_previous: Change


class Count(NamedTuple):
    hits: int
    total: int

    @property
    def interval(self) -> Interval:
        return intervals.of_share(self.hits, self.total)


class Insight(NamedTuple):
    """Counts of the choices that a map gives, and of those that a list of turns gives."""

    near: Count
    far: Count
    map_like: Count
    list_like: Count

    @property
    def verdict(self) -> str | None:
        """Return "map" or "list" if over half chose so and chance cannot explain that."""
        for name, count in ("map", self.map_like), ("list", self.list_like):
            if 2 * count.hits > count.total and count.interval.low > CHANCE_AT_BOTH:
                return name
        return None


def first_to_last(school_class: Class, measure: str) -> Change:
    """Compare the two ends of the class's curve, among the students who have both."""
    steps = school_class.whole_curve
    ends = [step.trial for step in (steps[0], well_attended(steps)[-1])] if steps else [0, 0]
    pairs = [[student.results.get(end) for end in ends] for student in school_class.students]
    whole = [pair for pair in pairs if ends[0] < ends[1] and all(each and each.is_measured for each in pair)]
    return Change(*([getattr(pair[end], measure) for pair in whole] for end in (0, 1)))


def score(student: Student, planned: int) -> float | None:
    """Return the median time over the planned trials, in which a trial that was not finished is slowest."""
    finished = sum(result.finished for result in student.results.values())
    times = [result.seconds for result in student.curve] + [math.inf] * (planned - finished)
    return median(times) if times else None


def comparison(school_class: Class) -> Comparison:
    planned = school_class.experiment.trials
    scores = {
        group: [value for student in students if (value := score(student, planned)) is not None]
        for group, students in school_class.groups.items()
    }
    can_compare = all(scores.values()) and min(map(min, scores.values())) < math.inf
    return Comparison(scores, intervals.shift(*scores.values()) if can_compare else None)


def transfer(school_class: Class) -> Transfer:
    """Compare the times of those who reached the new maze."""
    last = school_class.experiment.trials
    first, previous, new = [], [], []
    for student in school_class.students:
        one, before, after = (student.results.get(number) for number in (1, last - 1, last))
        if one and one.is_measured and before and before.is_measured and after and not after.interrupted:
            first.append(one.seconds)
            previous.append(before.seconds)
            new.append(after.seconds if after.finished else math.inf)
    return Transfer(Change(first, new), Change(previous, new))


def choices(school_class: Class, student: Student) -> tuple[str, str]:
    """Return the paths taken after the near and the far block, with "" for one that was not reached."""
    last = school_class.experiment.trials
    near, far = (student.results[n].choice if n in student.results else "" for n in (last - 1, last))
    return near, far


def insight(school_class: Class) -> Insight:
    near, far = MAP_CHOICES[NEAR_BLOCK], MAP_CHOICES[FAR_BLOCK]
    pairs = [choices(school_class, student) for student in school_class.students]
    at_near, at_far = ([pair[block] for pair in pairs if pair[block]] for block in (0, 1))
    whole = [pair for pair in pairs if all(pair)]
    return Insight(
        Count(at_near.count(near), len(at_near)),
        Count(at_far.count(far), len(at_far)),
        Count(whole.count((near, far)), len(whole)),
        Count(whole.count((near, near)), len(whole)),
    )
