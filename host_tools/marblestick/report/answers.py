"""Each design's answer in one plain sentence, with the reasons for it and its own figure."""

import math
from statistics import median
from typing import NamedTuple

from marble.lab.experiment import FOG_GROUPS, GROUPS, INSIGHT, NAMED_GROUPS, TRANSFER
from marblestick.report import charts, findings, lesson
from marblestick.report.intervals import Interval
from marblestick.report.learning import Class
from marblestick.report.markup import seconds
from marblestick.text import tr


class Answer(NamedTuple):
    """An answer in plain text, with its `chart` as SVG."""

    sentence: str
    reasons: tuple[str, ...] = ()
    caption: str = ""
    chart: str = ""


def of(school_class: Class, names: tuple[str, str]) -> Answer:
    design = school_class.experiment.design
    if design in (FOG_GROUPS, NAMED_GROUPS):
        return _two_groups(school_class, names)
    return {TRANSFER: _transfer, INSIGHT: _insight}.get(design, _learning)(school_class)


def _learning(school_class: Class) -> Answer:
    change = findings.first_to_last(school_class, "seconds")
    if not change.before:
        return Answer(tr("There is no learning curve yet: too few students have finished two trials."))
    interval = change.interval
    if interval.sign < 0:
        sentence = tr("The class got faster: the median time fell from {first} s to {last} s.")
    elif interval.sign > 0:
        sentence = tr("The class got slower: the median time rose from {first} s to {last} s.")
    else:
        sentence = tr("The median time went from {first} s to {last} s, but that could be chance.")
    reason = tr("From the first trial to the last, the typical student's time changed by {change} s.")
    return Answer(
        sentence.format(first=seconds(median(change.before)), last=seconds(median(change.after))),
        (reason.format(change=_signed(interval.estimate)), _limits(interval)),
    )


def _two_groups(school_class: Class, names: tuple[str, str]) -> Answer:
    scores, difference = findings.comparison(school_class)
    a, b = (lesson.group_name(school_class.experiment, group, names) for group in GROUPS)
    caption = tr("Each student's median time, in seconds")
    chart = charts.dots(caption, [(a, "a", scores["A"]), (b, "b", scores["B"])])
    method = tr(
        "Each student has one number: their median time over the planned trials. A trial that was not"
        " finished counts as slowest."
    )
    if not difference:
        sentence = tr("There is no answer yet: both groups need results.")
        if all(scores.values()):
            sentence = tr("There is no answer yet: nobody has finished more than half of the trials.")
        return Answer(sentence, (method,), caption, chart)
    if difference.estimate < 0:
        a, b, difference = b, a, Interval(*(-end for end in reversed(difference)))
    if not difference.sign:
        sentence = tr("These results cannot tell whether “{a}” and “{b}” differ.")
    elif math.isinf(difference.estimate):
        sentence = tr("“{a}” did worse than “{b}”: at least half of that group did not finish.")
    else:
        sentence = tr("“{a}” was slower than “{b}”, by about {difference} s a trial.")
    fields = {"a": a, "b": b, "difference": seconds(difference.estimate)}
    reasons = [method, _limits(difference)]
    if math.isfinite(difference.estimate):
        reasons.insert(1, tr("The best estimate is that “{a}” took {difference} s longer.").format(**fields))
    if not difference.sign and math.isfinite(difference.low):
        reasons.append(tr("That includes zero. It does not show that the groups are the same."))
    return Answer(sentence.format(**fields), tuple(reasons), caption, chart)


def _transfer(school_class: Class) -> Answer:
    from_first, from_previous = findings.transfer(school_class)
    if not from_first.before:
        return Answer(tr("There is no answer yet: nobody has a time to compare in the new maze."))
    lost, kept = from_previous.interval, from_first.interval
    if lost.sign > 0 and kept.sign < 0:
        sentence = tr("The class learned both: the route, and a skill that also helped in a new maze.")
    elif lost.sign > 0:
        sentence = tr("The class learned the route: in a new maze, the times went up again.")
    elif kept.sign < 0:
        sentence = tr("The class learned to steer: the gain carried over to a new maze.")
    else:
        sentence = tr("These results cannot tell whether the class learned the route or only to steer.")
    previous = tr(
        "From the previous trial to the new maze, the typical student's time changed by {change} s."
    )
    first = tr("From the first trial to the new maze, the typical student's time changed by {change} s.")
    reasons = previous.format(change=_signed(lost.estimate)), _limits(lost)
    caption = tr("Each student's time, in seconds")
    columns = [
        (tr("First trial"), "a", from_first.before),
        (tr("Previous trial"), "a", from_previous.before),
        (tr("New maze"), "b", from_first.after),
    ]
    more = first.format(change=_signed(kept.estimate)), _limits(kept)
    return Answer(sentence, reasons + more, caption, charts.dots(caption, columns))


def _insight(school_class: Class) -> Answer:
    found = findings.insight(school_class)
    counts = {"maps": found.map_like.hits, "lists": found.list_like.hits, "total": found.map_like.total}
    if not found.map_like.total:
        sentence = tr("There is no answer yet: nobody has met both blocks.")
    elif found.verdict == "map":
        sentence = tr("The class learned a map: {maps} of {total} chose the best way round both blocks.")
    elif found.verdict == "list":
        sentence = tr(
            "The class learned a list of turns: {lists} of {total} took the middle path both times."
        )
    else:
        sentence = tr(
            "These results cannot tell a map from a list of turns: {maps} of {total} chose as a map would."
        )
    reasons = (
        tr(
            "After the near block, the middle path is the best way. After the far block, only the long"
            " path helps."
        ),
        tr(
            "Someone with a map takes the middle path and then the long one. Guessing does so one time"
            " in four."
        ),
        tr(
            "Someone with a list of turns tries the next best path both times, and meets the far block again."
        ),
    )
    caption = tr("Students who chose as a map would, with 95% intervals")
    rows = [
        (tr("Near block: took the middle path"), found.near, findings.CHANCE_AT_A_BLOCK),
        (tr("Far block: took the long path"), found.far, findings.CHANCE_AT_A_BLOCK),
        (tr("Both: the sign of a map"), found.map_like, findings.CHANCE_AT_BOTH),
    ]
    return Answer(sentence.format(**counts), reasons, caption, charts.shares(caption, rows))


def _limits(interval: Interval) -> str:
    if math.isfinite(interval.low) and math.isfinite(interval.high):
        sentence = tr("The 95% interval runs from {low} to {high} s.")
    elif math.isfinite(interval.low):
        sentence = tr("The 95% interval starts at {low} s, and has no upper end because some gave up.")
    elif math.isfinite(interval.high):
        sentence = tr("The 95% interval ends at {high} s, and has no lower end because some gave up.")
    else:
        sentence = tr("Too few students finished for a 95% interval.")
    return sentence.format(low=_signed(interval.low), high=_signed(interval.high))


def _signed(change: float) -> str:
    return "+" * (change > 0) + seconds(change)
