"""The answer of a design with two groups."""

import math

from marble.lab.experiment import GROUPS
from marblestick.report import bounds, charts, findings, lesson
from marblestick.report.evidence import UNKNOWN, Answer, chance_rule, span
from marblestick.report.findings import NONE
from marblestick.report.learning import Class
from marblestick.report.markup import bounded, percent, row
from marblestick.text import tr


def of(school_class: Class, names: tuple[str, str]) -> Answer:
    found = findings.groups(school_class)
    titles = [lesson.group_name(school_class.experiment, group, names) for group in GROUPS]
    slow = int(found.slower_in[1] > found.slower_in[0])
    low, estimate, high = bounds.ratio(found.totals[slow], found.totals[1 - slow])
    if has_estimates := found.estimates != found.totals:  # The interval has what either test allows.
        other = bounds.ratio(found.estimates[slow], found.estimates[1 - slow])
        low, high = min(low, other.low), max(high, other.high)
    fields = {"a": titles[slow], "b": titles[1 - slow], "trials": found.trials, "ratio": _ratio(estimate)}
    if not all(found.totals):
        sentence = tr("There is no answer yet: both groups need results.")
    elif found.verdict == NONE:
        sentence = tr("These results cannot tell whether “{a}” and “{b}” differ.")
    elif 1.05 < estimate < math.inf:
        sentence = tr("“{a}” was slower than “{b}”: trials 1 to {trials} took about {ratio} times as long.")
    else:
        sentence = tr("“{a}” was slower than “{b}” in trials 1 to {trials}.")
    rule = [
        tr(
            "Each student has one number: their total time in trials 1 to {trials}. A total that was cut"
            " short means “at least this long”."
        ).format(trials=found.trials),
        tr(
            "Every student is paired with every student of the other group. A pair counts only if it is sure"
            " who took longer (Gehan's test)."
        ),
    ]
    if has_estimates:
        rule.append(
            tr(
                "If only its quick students finish, a group looks quick. So the test is done again as if"
                " those who stopped had kept their pace, and the weaker result counts."
            )
        )
    rule.append(chance_rule())
    if found.verdict == NONE:
        rule.append(tr("“Cannot tell” does not show that the groups are the same."))

    interval = span(_ratio(low), _ratio(high))
    times_as_long = (_ratio(estimate) or UNKNOWN) + f" ({interval})" * (interval != UNKNOWN)
    headings = [tr("Students"), tr("Cut short"), tr("Median total, s"), tr("Pairs in which it was slower")]
    table = [row(tr("Group"), [*headings, tr("Times as long (95% interval)"), tr("By chance")])]
    for at, (title, totals) in enumerate(zip(titles, found.totals, strict=True)):
        median = bounded(bounds.middle(totals)) if totals else UNKNOWN
        cells = [len(totals), sum(total.is_cut for total in totals), median, found.slower_in[at]]
        test = [times_as_long, percent(found.chance)]
        table.append(row(title, cells + (test if at == slow and any(found.slower_in) else ["", ""])))
    caption = tr("Each student's total in trials 1 to {trials}, in seconds").format(trials=found.trials)
    chart = charts.dots(caption, list(zip(titles, "ab", found.totals, strict=True)))
    return Answer(found.verdict, found.counted, sentence.format(**fields), rule, table, caption, chart)


def _ratio(value: float) -> str | None:
    return f"{value:.1f}" if 0.05 < value < math.inf else None
