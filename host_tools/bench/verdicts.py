"""`python -m bench.verdicts`: how often the report's verdict is right, in simulated classes."""

import argparse
import sys
from typing import NamedTuple

from bench import simulated_classes as students
from bench.simulated_classes import Truth
from marble.lab.experiment import FOG_GROUPS, INSIGHT, LEARNING, NAMED_GROUPS, TRANSFER
from marblestick.report import findings, learning

MOST_FALSE = 0.06


class Case(NamedTuple):
    """A kind of class, and the verdicts to count: true ones if it has a `least` share, or else false ones."""

    name: str
    truth: Truth
    verdicts: str
    least: float | None = None

    def verdict(self, seed: int) -> str:
        return findings.of(*learning.classes(self.truth.trials(seed))).verdict

    def share(self, seeds: range) -> float:
        return sum(self.verdict(seed) in self.verdicts.split() for seed in seeds) / len(seeds)

    def is_met(self, share: float) -> bool:
        return share <= MOST_FALSE if self.least is None else share >= self.least


def _insight(chooser: students.Chooser) -> Truth:
    return Truth(INSIGHT, chooser=chooser)


CASES = (
    Case("Learning: no effect", Truth(LEARNING), "faster slower"),
    Case("Two groups: no effect", Truth(NAMED_GROUPS, route=2), "a-slower b-slower"),
    Case("Two groups: one starts 8 minutes late", Truth(NAMED_GROUPS, 2, late_s=480), "a-slower b-slower"),
    Case("Two groups: one starts 4 minutes late", Truth(NAMED_GROUPS, 2, late_s=240), "a-slower b-slower"),
    Case(
        "The same, and they hand in between trials",
        Truth(NAMED_GROUPS, 2, late_s=240, stops_between=True),
        "a-slower b-slower",
    ),
    Case("Transfer: no effect", Truth(TRANSFER), "route steering both"),
    Case("Transfer: learns only to steer", Truth(TRANSFER, steering=1.5), "route both"),
    Case("Transfer: learns only the route", Truth(TRANSFER, route=2), "steering both"),
    Case("Insight: guesses", _insight(students.guesses), "map list"),
    Case("Insight: always the middle path", _insight(students.keeps_to_the_middle), "map"),
    Case("Insight: takes turns", _insight(students.takes_turns), "map list"),
    Case("Insight: guesses only at the far block", _insight(students.guesses_at_the_far_block), "map list"),
    Case("Learns: twice as fast", Truth(LEARNING, route=2), "faster", 0.9),
    Case("2.5 times as slow in fog at first", Truth(FOG_GROUPS, route=2, handicap=2.5), "a-slower", 0.9),
    Case(
        "Eight in ten have a map; the rest guess",
        _insight(students.mostly_has_a_map(students.guesses)),
        "map",
        0.9,
    ),
    Case(
        "The same; the rest keep to the middle",
        _insight(students.mostly_has_a_map(students.keeps_to_the_middle)),
        "map",
        0.75,
    ),
    Case("Learns the route (2 times) and to steer (1.5)", Truth(TRANSFER, 2, 1.5), "both", 0.8),
)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m bench.verdicts", description=__doc__)
    parser.add_argument("--classes", type=int, default=2000, help="of each kind (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=100_000, help="of the first class")
    args = parser.parse_args()
    print("| The class really | The page says | In | Target |\n|---|---|---:|---:|")
    missed = 0
    for case in CASES:
        share = case.share(range(args.seed, args.seed + args.classes))
        verdicts = ", ".join(f"`{verdict}`" for verdict in case.verdicts.split())
        target = f"≤{MOST_FALSE:.0%}" if case.least is None else f"≥{case.least:.0%}"
        print(f"| {case.name} | {verdicts} | {share:.1%} | {target} |", flush=True)
        missed += not case.is_met(share)
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
