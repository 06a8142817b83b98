"""The types and values of C, with the sizes that an ESP32 gives them."""

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypeGuard

from marblestick.errors import UserError


class Unknown(NamedTuple):
    """A value that the file does not tell. The `cause` reads on from "depends on"."""

    cause: str


class PastEnd(Unknown):
    """What lies after the last item of an array."""


class Changed(Unknown):
    """A value that code may have changed which the reader does not follow."""


class UsesChanged(UserError):
    """The notes depend on a `Changed` value, so the lists in the file do not tell them either."""


class Named(float):
    """A number that the reader supplies for a name, such as NOTE_E4. It keeps its fraction in an int."""


@dataclass(frozen=True)
class Type:
    """A number, an array of `item`, or a struct with `fields`. Any other type holds its value as it comes."""

    size: int = 4
    number: str = ""  # "signed", "unsigned", "char", "float" or "bool"
    item: "Type | None" = None
    length: int | None = None
    fields: tuple["Field", ...] = ()
    is_container: bool = False  # such as a vector, which is copied where a plain array gives its address


class Field(NamedTuple):
    name: str
    type: Type
    default: "Value | None" = None


OTHER = Type()
CHAR = Type(1, "char")  # It has no sign on an ESP32.
TYPES = {
    **{f"int{bits}_t": Type(bits // 8, "signed") for bits in (8, 16, 32, 64)},
    **{f"uint{bits}_t": Type(bits // 8, "unsigned") for bits in (8, 16, 32, 64)},
    **dict.fromkeys(["size_t", "word"], Type(4, "unsigned")),
    **dict.fromkeys(["bool", "boolean"], Type(1, "bool")),
    **{"char": CHAR, "short": Type(2, "signed"), "int": Type(4, "signed"), "long": Type(4, "signed")},
    **{"byte": Type(1, "unsigned"), "float": Type(4, "float"), "double": Type(8, "float")},
}


@dataclass(eq=False)
class Cells:
    """An array or a struct. A variable is an array of one. `items` has the values that were given."""

    type: Type
    name: str
    line: int
    items: dict[int, "Value"] = field(default_factory=dict)
    lines: dict[int, int] = field(default_factory=dict)  # of the items that are not on `line`
    was_read: bool = False
    is_constant: bool = False
    lost: Unknown | None = None  # why the items that were not given are unknown

    @property
    def length(self) -> int:
        return len(self.type.fields) or self.type.length or max(self.items, default=-1) + 1

    @property
    def count(self) -> int | Unknown:
        """The length, unless items may have been added or removed."""
        return self.lost if self.lost and not self.type.length else self.length

    @property
    def size(self) -> int:
        if self.type.fields:
            return self.type.size
        first = self.items.get(0)
        item = first if isinstance(first, Cells) and self.type_at(0) != OTHER else self.type_at(0)
        return self.length * item.size

    def type_at(self, at: int) -> Type:
        fields = self.type.fields
        return fields[at].type if at < len(fields) else self.type.item or OTHER

    def line_at(self, at: int) -> int:
        return self.lines.get(at, self.line)


class Pointer(NamedTuple):
    cells: Cells
    at: int = 0

    @property
    def holds_table(self) -> bool:
        """Whether an array or a struct lies in this place itself, and not only its address."""
        kind = self.cells.type_at(self.at)
        return bool(kind.item or kind.fields)

    def read(self) -> "Value":
        self.cells.was_read = True
        return self.peek()

    def peek(self) -> "Value":
        """Return the value without counting the table as read."""
        cells, at = self
        if at not in cells.items:
            if cells.lost:
                return cells.lost
            if not 0 <= at < cells.length:
                cause = f"item {at} of {cells.name or 'a list'}, which has only {cells.length} items"
                return PastEnd(cause) if at > 0 else Unknown(cause)
            blank = empty(cells.type_at(at), cells.name, cells.line)
            if not isinstance(blank, Cells):
                return blank
            cells.items[at] = blank  # It is kept, since its own items may be written next.
        return cells.items[at]


Value = int | float | Unknown | Cells | Pointer


def variable(kind: Type, name: str, value: Value) -> Pointer:
    return Pointer(Cells(Type(item=kind, length=1), name, 0, {0: value}))


def number(value: Value, what: str) -> float:
    """Return the value if it is a number. Otherwise refuse it, saying `what` it was to be."""
    if not isinstance(value, int | float):
        raise depends_on(value, what)
    return value


def depends_on(value: Value, what: str) -> UserError:
    error = UsesChanged if isinstance(value, Changed) else UserError
    return error(f"{what} depends on {getattr(value, 'cause', 'something that is no number')}")


def empty(kind: Type, name: str, line: int) -> Value:
    return Cells(kind, name, line) if kind.item or kind.fields else 0


def is_struct(value: object) -> TypeGuard[Cells]:
    return isinstance(value, Cells) and bool(value.type.fields)


def converted(value: Value, kind: Type) -> Value:
    """Return the value as a variable of this type would hold it. A plain array is not copied."""
    if isinstance(value, Cells) and (value.type.fields or value.type.is_container):
        return _copy(value)
    if not (kind.number and isinstance(value, int | float)) or isinstance(value, Named):
        return value
    if kind.number in ("float", "bool"):
        return float(value) if kind.number == "float" else int(bool(value))
    span = 1 << 8 * kind.size
    lowest = -span // 2 if kind.number == "signed" else 0
    return (int(value) - lowest) % span + lowest


def _copy(whole: Cells) -> Cells:
    """Return a copy of a struct or container, with the arrays that lie in it."""
    whole.was_read = True
    items = {
        at: _copy(item) if isinstance(item, Cells) and whole.type_at(at).item else converted(item, OTHER)
        for at, item in whole.items.items()
    }
    return replace(whole, items=items, is_constant=False)


def _divide(one: Any, other: Any) -> Any:
    if isinstance(one, int) and isinstance(other, int):
        return abs(one) // abs(other) * (1 if (one < 0) == (other < 0) else -1)
    return one / other


OPERATORS: dict[str, Callable[..., Any]] = {
    **{"+": operator.add, "-": operator.sub, "*": operator.mul, "/": _divide},
    **{"&": operator.and_, "|": operator.or_, "^": operator.xor, ">>": operator.rshift},
    **{"==": operator.eq, "!=": operator.ne, "<": operator.lt, ">": operator.gt},
    **{"<=": operator.le, ">=": operator.ge},
    "%": lambda one, other: one - other * _divide(one, other),
    "<<": lambda one, other: one << min(other, 64),
}
FUNCTIONS: dict[str, Callable[..., Any]] = {
    **{"abs": abs, "fabs": abs, "min": min, "max": max, "floor": math.floor, "ceil": math.ceil},
    **{"pow": math.pow, "powf": math.pow, "sqrt": math.sqrt},
    "round": lambda number: math.floor(number + 0.5),
    "constrain": lambda number, low, high: max(low, min(number, high)),
}
_LARGEST = 1 << 64


def calculated(operation: Callable[..., Any], *values: Value) -> Value:
    """Return the result, which is unknown if one of the values is."""
    for value in values:
        if not isinstance(value, int | float):
            return value if isinstance(value, Unknown) else Unknown("arithmetic with an address")
    try:
        result: int | float = operation(*values)
    except ZeroDivisionError:
        return Unknown("a division by 0")
    except (TypeError, ValueError, OverflowError):
        return Unknown("a calculation that C does not allow")
    if not abs(result) < _LARGEST:
        return Unknown("a number that is too large")
    return result + 0  # which makes a plain number of a bool or a Named
