"""The answer of Insight. An older code has the near block only once, and so shows less."""

from marblestick.report import charts, findings
from marblestick.report.evidence import Answer, chance_rule
from marblestick.report.findings import NONE
from marblestick.report.intervals import RARE
from marblestick.report.learning import Class
from marblestick.report.markup import percent, row
from marblestick.text import later, tr

_CANNOT_TELL = later("These results cannot tell a map from a list of turns.")
_SENTENCES = {
    "map": later(
        "The class learned a map: of the {total} who took the middle path at every near block, {long} took"
        " the long path at the far one."
    ),
    "list": later(
        "The class learned a list of turns: of the {total} who took the middle path at every near block,"
        " {middle} took it at the far one too."
    ),
    NONE: _CANNOT_TELL,
}
_OLD_SENTENCES = {
    "map": later("The class chose as a map would: {long} of {total} took the long path at the far block."),
    "list": later(
        "The class chose as a list of turns would: {middle} of {total} took the middle path at the far block."
    ),
    NONE: _CANNOT_TELL,
}


def of(school_class: Class) -> Answer:
    verdict, count, near, far = findings.insight(school_class)
    is_old = school_class.experiment.is_old
    if is_old:
        names = tr("Near block: took the middle path"), tr("Far block: took the long path")
        test = tr(
            "The page counts those who chose at both blocks. More of them than chance explains must take the"
            " middle path at the near block. Then their choice at the far block is compared with tossing a"
            " coin."
        )
        rule, far_chance, tail = [test], far.chance, RARE / 2
    else:
        names = tr("Every near block: took the middle path"), tr("Of those, at the far block: the long path")
        test = tr(
            "The page counts those who chose at all four blocks. Most of them must take the middle path at"
            " every near block. The far choice of those students is then compared with tossing a coin."
        )
        sides = tr(
            "The experiment predicts a map. For a map, coins must give so many long paths less than 5% of the"
            " time. For a list of turns, they must give so few less than 1% of the time."
        )
        rule, far_chance, tail = [test, sides], far.one_way_chance, RARE
    why = tr(
        "At the near block, a map and a list of turns both lead to the middle path. At the far block, only a"
        " map shows that the long path is needed."
    )
    sentence = tr((_OLD_SENTENCES if is_old else _SENTENCES)[verdict])
    table = [
        row("", [tr("Students"), tr("Did so"), tr("Did not"), tr("By chance")]),
        row(names[0], [near.total, *near, percent(near.chance) if is_old else ""]),
        row(names[1], [far.total, *far, percent(far_chance)]),
    ]
    caption = tr("The choices at the blocks, with {share} intervals").format(share=percent(1 - 2 * tail))
    chart = charts.shares(caption, [(names[0], near), (names[1], far)], tail) if count else ""
    sentence = sentence.format(long=far.ones, middle=far.others, total=far.total)
    return Answer(verdict, count, sentence, [why, *rule, chance_rule()], table, caption, chart)
