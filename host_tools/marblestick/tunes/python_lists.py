"""The lists and numbers in a Python or JSON file. It is parsed, and never run."""

import ast
import operator
import re
import warnings

from marblestick.c_code.values import OTHER, Cells, Field, Named, Type, Unknown, Value, calculated
from marblestick.errors import UserError
from marblestick.tunes import notes, tables

_START = re.compile(
    r"""^(?:[\w.]++ *+(?::[^=\n]*+)?= *+)?[(\[](?: *+(?:#.*)?$|[^,\n]*+,.*\d)|\A\s*+\{\s*+\"""", re.MULTILINE
)
_EDITS = ("append", "extend", "insert", "reverse", "sort", "remove", "pop")
_OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
}


def recognises(text: str) -> bool:
    return bool(_START.search(text))


def texts(text: str) -> list[tuple[int, str]] | None:
    """Return each string after the number of its line, or None if the text is no program."""
    try:
        statements = _parsed(text)
    except UserError:
        return None
    if all(isinstance(each, ast.Expr) and isinstance(each.value, ast.Constant) for each in statements):
        return None
    constants = [node for each in statements for node in ast.walk(each) if isinstance(node, ast.Constant)]
    constants.sort(key=lambda node: (node.lineno, node.col_offset))
    return [(node.lineno, node.value) for node in constants if isinstance(node.value, str)]


def read(text: str, wanted: str | None) -> notes.Tune:
    names: dict[str, Value] = {}
    lists: list[Cells] = []
    bare = Cells(Type(item=OTHER), "tune", 1)  # of the pairs that stand on lines of their own
    for statement in _parsed(text):
        _note_edits(statement, names)
        match statement:
            case ast.Assign([ast.Name(name)], node) | ast.AnnAssign(ast.Name(name), _, ast.expr() as node):
                value = names[name] = _value(node, names, name)
                if not isinstance(node, ast.Name):  # a second name makes no second tune
                    lists += _lists(value)
            case ast.AugAssign(ast.Name(name)) | ast.Expr(
                ast.Call(ast.Attribute(ast.Name(name), "append" | "extend" | "insert" | "reverse"))
            ):
                _forget(names, name, statement.lineno)
            case ast.If() | ast.For() | ast.While() | ast.Try():
                for inner in ast.walk(statement):
                    if isinstance(inner, ast.Name) and isinstance(inner.ctx, ast.Store):
                        _forget(names, inner.id, inner.lineno)
            case ast.Expr(ast.Tuple([ast.Tuple() | ast.List(), *_] as pairs)):
                for pair in pairs:
                    bare.items[len(bare.items)] = _value(pair, names, "")
            case ast.Expr(ast.Tuple() | ast.List([ast.Constant() | ast.Name(), _]) as pair):
                bare.items[len(bare.items)] = _value(pair, names, "")
            case ast.Expr(ast.List() | ast.Dict() as node):
                lists += _lists(_value(node, names, "tune"))
    numbers = {name: value for name, value in names.items() if isinstance(value, int | float)}
    kind, found = tables.read([*lists, bare], numbers, wanted)
    return notes.Tune(f"{kind} in Python or JSON", found)


def _forget(names: dict[str, Value], name: str, line: int) -> None:
    if isinstance(names.get(name), Cells):
        raise UserError(f"line {line} changes {name}: write the tune as one list")
    names[name] = Unknown(f"line {line}")


def _note_edits(statement: ast.stmt, names: dict[str, Value]) -> None:
    """Mark each list whose items the statement changes. A function may never be called."""
    if isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        return
    for node in ast.walk(statement):
        match node:
            case ast.Subscript(target, _, ast.Store() | ast.Del()):
                pass
            case ast.Expr(ast.Call(ast.Attribute(target, method))) if method in _EDITS:
                pass
            case _:
                continue
        for edited in _lists(names.get(ast.unparse(target).partition("[")[0], 0)):
            edited.lost = Unknown(f"what line {target.lineno} changes")


def _parsed(text: str) -> list[ast.stmt]:
    """Return the statements. A title may stand above them."""
    start = found.start() if (found := _START.search(text)) else 0
    title = "" if "=" in text[:start] else text[:start]
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse("\n" * title.count("\n") + text[len(title) :]).body
    except SyntaxError as error:
        raise UserError(f"line {error.lineno or 1}: this is not Python or JSON: {error.msg}") from None
    except (ValueError, RecursionError, MemoryError):
        raise UserError("line 1: this is not Python or JSON") from None


def _lists(value: Value) -> list[Cells]:
    """Return the list itself, or the lists in a dictionary."""
    if not isinstance(value, Cells):
        return []
    if not value.type.fields:
        return [value]
    return [each for each in value.items.values() if isinstance(each, Cells)]


def _value(node: ast.expr, names: dict[str, Value], name: str) -> Value:
    match node:
        case ast.Constant(int() | float() as number):
            return calculated(operator.pos, number)
        case ast.Name(word) if word in names:
            return names[word]
        case ast.Name(word) | ast.Constant(str(word)) if (hertz := notes.pitch_named(word)) is not None:
            return Named(hertz)
        case ast.Constant(str(digits)) if re.fullmatch(r"\d{1,9}(\.\d+)?", digits):
            return float(digits)
        case ast.Constant(None) | ast.Name("null"):
            return Named(0)
        case ast.UnaryOp(ast.USub(), inner):
            return calculated(operator.neg, _value(inner, names, name))
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            sides = _value(left, names, name), _value(right, names, name)
            if any(isinstance(side, Cells) for side in sides):
                raise UserError(f"line {node.lineno} joins or repeats lists: write the tune as one list")
            return calculated(_OPERATORS[type(sign)], *sides)
        case ast.List(items) | ast.Tuple(items):
            values = {at: _value(item, names, name) for at, item in enumerate(items)}
            lines = {at: item.lineno for at, item in enumerate(items)}
            return Cells(Type(item=OTHER), name, node.lineno, values, lines)
        case ast.Dict(keys, items):
            fields = tuple(Field(str(getattr(key, "value", "")), OTHER) for key in keys)
            values = {at: _value(item, names, fields[at].name) for at, item in enumerate(items)}
            return Cells(Type(fields=fields), name, node.lineno, values)
    return Unknown(ast.unparse(node)[:30])
