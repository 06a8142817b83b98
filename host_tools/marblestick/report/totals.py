"""Each student's total time in the first trials, on which two groups are compared."""

from itertools import accumulate, takewhile
from statistics import median

from marblestick.report.bounds import Time
from marblestick.report.learning import Student

OfGroups = tuple[list[Time], list[Time]]


def known(groups: list[list[Student]], trials: int) -> OfGroups:
    """Return each group's totals. One that was cut short is a lower bound."""
    a, b = ([_total(_times(each, trials), trials) for each in students] for students in groups)
    return a, b


def carried_on(groups: list[list[Student]], trials: int) -> OfGroups:
    """Return each group's totals as they would be if those who stopped had kept their pace.

    A total grows as it did for the median student who finished. With no finished trial, it stays a bound.
    """
    runs = [[_times(each, trials) for each in students] for students in groups]
    sums = [list(accumulate(_finished(times))) for group in runs for times in group]
    whole = [each for each in sums if len(each) == trials]
    growth = {done: median(each[-1] / each[done - 1] for each in whole) for done in range(1, trials) if whole}

    def estimate(times: list[Time]) -> Time:
        total, done = _total(times, trials), _finished(times)
        return Time(max(total.seconds, sum(done) * growth[len(done)])) if len(done) in growth else total

    a, b = (list(map(estimate, group)) for group in runs)
    return a, b


def _times(student: Student, trials: int) -> list[Time]:
    """Return a student's first times, up to the first that is not known.

    Trials after a gap stay out. With them the bound would lie just below the student's true total, so they
    could be the slower of a pair but never the faster, and their group would look slow.
    """
    times = []
    for number in range(1, trials + 1):
        result = student.results.get(number)
        if not result or result.has_gap:
            break
        times.append(result.time)
    return times


def _finished(times: list[Time]) -> list[float]:
    return [time.seconds for time in takewhile(lambda time: not time.is_cut, times)]


def _total(times: list[Time], trials: int) -> Time:
    return Time(round(sum(time.seconds for time in times), 3), len(_finished(times)) < trials)
