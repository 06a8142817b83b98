"""An answer with its evidence, and the words that the answers of all designs share."""

from typing import NamedTuple

from marblestick.report.learning import Class
from marblestick.text import tr, tr_n

UNKNOWN = "\u2013"  # in a table's cell


class Answer(NamedTuple):
    """A class's answer. `table` (its rows) and `chart` are markup, and the rest is plain text.

    `counted` is the number of students on whom it rests, and `rule` says how the verdict is decided.
    """

    verdict: str
    counted: int
    sentence: str
    rule: list[str]
    table: list[str]
    caption: str = ""
    chart: str = ""


def headline(school_class: Class, answer: Answer) -> tuple[str, str]:
    """Return the sentence to show, and the one that says how many of how many it rests on."""
    total = len(school_class.students)
    basis = tr_n(
        "Counted: {count} of {total} student who handed in.",
        "Counted: {count} of {total} students who handed in.",
        total,
    ).format(count=answer.counted, total=total)
    if school_class.is_enough(answer.counted):
        return answer.sentence, basis
    return tr("There is no answer for the class: fewer than half can be counted."), basis


def chance_rule() -> str:
    return tr(
        "There is an answer only if at least half of the class can be counted, and chance alone would give"
        " such a result less than 5% of the time."
    )


def span(low: str | None, high: str | None) -> str:
    """Return an interval in words. An end that the data do not set is None."""
    if low and high:
        return tr("{low} to {high}").format(low=low, high=high)
    return f"≥{low}" if low else f"≤{high}" if high else UNKNOWN
