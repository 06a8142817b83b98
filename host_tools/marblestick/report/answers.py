"""Each design's answer. Those of Learning and Transfer are here: both compare students with themselves."""

import math

from marble.lab.experiment import FOG_GROUPS, INSIGHT, NAMED_GROUPS, TRANSFER
from marblestick.report import charts, findings, group_answer, insight_answer, intervals
from marblestick.report.bounds import middle
from marblestick.report.evidence import UNKNOWN, Answer, chance_rule, span
from marblestick.report.findings import NONE, Change
from marblestick.report.learning import Class
from marblestick.report.markup import bounded, percent, row, seconds
from marblestick.text import later, tr

_LEARNING = {
    "faster": later(
        "The class got faster: from each student's first time to their last, the median fell from {first} s"
        " to {last} s."
    ),
    "slower": later(
        "The class got slower: from each student's first time to their last, the median rose from {first} s"
        " to {last} s."
    ),
    NONE: later("These results cannot tell whether the class got faster."),
}
_TRANSFER = {
    "both": later("The class learned both: the route, and a skill that also helped in a new maze."),
    "route": later("The class learned the route: in a new maze, the times went up again."),
    "steering": later("The class learned to steer: it was faster in a new maze than in its first trial."),
    NONE: later("These results cannot tell whether the class learned the route or only to steer."),
}


def of(school_class: Class, names: tuple[str, str]) -> Answer:
    design = school_class.experiment.design
    if design in (FOG_GROUPS, NAMED_GROUPS):
        return group_answer.of(school_class, names)
    if design == TRANSFER:
        return _transfer(school_class)
    return insight_answer.of(school_class) if design == INSIGHT else _learning(school_class)


def _learning(school_class: Class) -> Answer:
    verdict, count, change = findings.learning(school_class)
    first, last = _medians(change)
    rule = tr(
        "Each student's first time is compared with their own last time, however far they got. A trial with"
        " no known time is passed over. The page counts who got faster and who got slower (the sign test)."
    )
    unfinished = tr("An unfinished trial counts as the last only if it already took longer than the first.")
    sentence = tr(_LEARNING[verdict]).format(first=first, last=last)
    table = _table({tr("First to last"): change})
    return Answer(verdict, count, sentence, [rule, unfinished, chance_rule()], table)


def _transfer(school_class: Class) -> Answer:
    verdict, count, practice, from_previous, from_first = findings.transfer(school_class)
    rule = [
        tr(
            "Slower in the new maze than in the trial before it means that the route was learned. Faster"
            " than in the first trial means that steering was learned. The page counts the students who went"
            " each way (the sign test)."
        ),
        tr("The route counts only if more students got faster than slower in the first maze."),
        tr("A student who did not finish the new maze is counted only if their time was already the longer."),
        chance_rule(),
    ]
    if not all(school_class.groups.values()):
        rule.append(tr("Everyone had the two mazes in the same order, so one may simply have been harder."))
    table = _table(
        {
            tr("First trial to previous trial"): practice,
            tr("Previous trial to new maze"): from_previous,
            tr("First trial to new maze"): from_first,
        }
    )
    caption = tr("Each student's time, in seconds")
    columns = [
        (tr("First trial"), "a", from_first.before),
        (tr("Previous trial"), "a", from_previous.before),
        (tr("New maze"), "b", from_previous.after),
    ]
    chart = charts.dots(caption, columns) if count else ""
    return Answer(verdict, count, tr(_TRANSFER[verdict]), rule, table, caption, chart)


def _table(changes: dict[str, Change]) -> list[str]:
    headings = [tr("Students"), tr("Faster"), tr("Slower"), tr("Median before, s"), tr("Median after, s")]
    rows = [row("", [*headings, tr("95% interval of the change, s"), tr("By chance")])]
    for name, change in changes.items():
        slower, faster = split = change.split
        counts = change.counted, faster, slower
        rows.append(row(name, [*counts, *_medians(change), _interval(change), percent(split.chance)]))
    return rows


def _medians(change: Change) -> list[str]:
    return [bounded(middle(times)) if times else UNKNOWN for times in change]


def _interval(change: Change) -> str:
    """Return the interval of the median change, wide enough for whatever the cut times really were."""
    pairs = list(zip(change.before, change.after, strict=True))
    if not pairs:
        return UNKNOWN
    low = intervals.of_median([after.seconds - before.seconds for before, after in pairs]).low
    high = intervals.of_median([after.longest - before.seconds for before, after in pairs]).high
    return span(*("+" * (end > 0) + seconds(end) if math.isfinite(end) else None for end in (low, high)))
