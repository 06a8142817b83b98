"""One measured figure beside its target, and tables of them."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    """A figure. One with neither `at_most` nor `at_least` is only reported."""

    name: str
    value: float
    unit: str = ""
    at_most: float | None = None
    at_least: float | None = None

    @property
    def missed(self) -> bool:
        """Whether it misses its target, as a value that is not a number always does."""
        low_enough = self.at_most is None or self.value <= self.at_most
        high_enough = self.at_least is None or self.value >= self.at_least
        return not (low_enough and high_enough)

    @property
    def result(self) -> str:
        return self._quantity(self.value)

    @property
    def target(self) -> str:
        if self.at_most is None:
            return "" if self.at_least is None else f"{self._quantity(self.at_least)} or more"
        if self.at_least is not None:
            return f"{self.at_least:g} to {self._quantity(self.at_most)}"
        return self._quantity(self.at_most) + (" or less" if self.at_most else "")

    def _quantity(self, value: float) -> str:
        number = f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.{3 + (abs(value) >= 100)}g}"
        return number + self.unit if self.unit in ("", "%") else f"{number} {self.unit}"


def text_line(row: Row) -> str:
    return f"  {row.name:<62} {row.result:>13}  {row.target:<16} {'MISSED' if row.missed else ''}".rstrip()


def markdown(sections: Iterable[tuple[str, Iterable[Row]]]) -> str:
    lines = ["| | Result | Target |", "|---|---:|---|"]
    for title, rows in sections:
        lines.append(f"| **{title}** | | |")
        lines += [f"| {row.name} | {row.result} | {row.target}{' (missed)' * row.missed} |" for row in rows]
    return "\n".join(lines)
