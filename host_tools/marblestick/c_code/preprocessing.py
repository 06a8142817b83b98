"""C as the compiler sees it: without comments and switched-off branches, and with its macros expanded."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from pcpp import Action, OutputDirective, Preprocessor

from marblestick.errors import UserError

# Return the text of a header that is named in quotes, or None if there is no such file.
Headers = Callable[[str], str | None]

_PREDEFINED = (
    # by Arduino's compiler for the ESP32
    *("__cplusplus 201703", "ARDUINO 10819", "ARDUINO_ARCH_ESP32 1", "ESP32 1", "ESP_PLATFORM 1"),
    *("HIGH 1", "LOW 0", "UINT16_C(x) x", "F(x) x", "PSTR(x) x"),
    *("pdMS_TO_TICKS(x) (x)", "portTICK_PERIOD_MS 1"),
    *(f"pgm_read_{size}{near}(x) (*(x))" for size in ("byte", "word", "dword") for near in ("", "_near")),
    # These say only where a thing is stored.
    *("PROGMEM", "IRAM_ATTR", "DRAM_ATTR", "RTC_DATA_ATTR", "__attribute__(x)"),
)
_MOST_EXPANDED = 500_000  # characters that come out of macros and headers
_DEEPEST_HEADER = 8

# pcpp need not look into these, so each is put aside under a name. It is slow on long lists of numbers,
# and takes the f of 1.5f for a name.
_PUT_ASIDE = re.compile(
    r"""(?P<comment>//.*|/\*(?s:.*?)(?:\*/|\Z))|(?P<letter>'(?:\\.\w{0,9}|[^'\\\n])')|'"""
    r"""|R"(?P<end>\w{0,16})\((?s:.*?)(?:\)(?P=end)"|\Z)|"(?:\\(?s:.)|[^"\\\n])*+"?"""
    r"|(?<![\w.])(?:(?:\d\w*+,[ \t]*+){8,}+|\d*+\.\d*+[fF]\b)"
)
_NAME_ASIDE = re.compile(r"__aside\d+_")
_OPEN_SHIFT = re.compile(r"<<(?!\s*\d\d?\s*([)|&<>=!]|$))")  # it could ask for a number of any size


def preprocessed(source: str, headers: Headers | None = None, most_words: int = 1_500_000) -> str:
    """Return the code with each part on its own line still. A header stands on the line of its #include."""
    reader = _Reader(headers, most_words)
    pieces, line, macros = [], 1, None
    try:
        for token in reader.words(source):
            if token.value.strip():
                pieces.append("\n" * (token.lineno - line) + " " * (token.expanded_from != macros))
                line, macros = max(line, token.lineno), token.expanded_from
            pieces.append(token.value.strip() or " ")
    except UserError:
        raise
    except Exception:  # pcpp fails in many ways on a directive that lacks a part
        raise reader.refusal("this macro or directive cannot be read") from None
    return reader.restored("".join(pieces))


class _Reader(Preprocessor):  # type: ignore[misc]
    def __init__(self, headers: Headers | None, most_words: int) -> None:
        super().__init__()
        self._headers = headers
        self._missing = ""  # a header of the user's own that is not there
        self._aside: dict[str, str] = {}
        self._line = 1
        self._words_left = most_words
        self._expanded = 0
        self._evaluate, self.evaluator = self.evaluator, self._checked_condition  # type: ignore[has-type]
        for macro in _PREDEFINED:
            self.define(macro)

    def words(self, source: str, name: str = "") -> Iterator[Any]:
        yield from self.parsegen(_PUT_ASIDE.sub(self._put_aside, source) + "\n", name, name)

    def restored(self, code: str) -> str:
        return _NAME_ASIDE.sub(lambda name: self._aside.get(name[0], name[0]), code)

    def refusal(self, cause: str) -> UserError:
        return UserError(f"line {self._line}: {cause}")

    def _put_aside(self, found: re.Match[str]) -> str:
        line_ends = "\\\n" * found[0].count("\n")
        if found["comment"] or found["letter"]:
            return found["letter"] or f" {line_ends}"
        if found[0] == "'":  # between digits, as in 32'767
            return ""
        name = f"__aside{len(self._aside)}_"
        self._aside[name] = found[0].replace("\\\n", "").replace("\n", " ")
        return f" {name} {line_ends}"

    def _spend(self, characters: int) -> None:
        self._expanded += characters
        if self._expanded > _MOST_EXPANDED:
            raise self.refusal("its macros and headers grow too large")

    def _checked_condition(self, tokens: list[Any], **names: object) -> Any:
        if _OPEN_SHIFT.search("".join(token.value for token in tokens)):
            raise ValueError("a shift")
        return self._evaluate(tokens, **names)

    # The rest overrides pcpp.

    def group_lines(self, *source: str) -> Iterator[list[Any]]:
        for line in super().group_lines(*source):
            self._words_left -= len(line)
            if self._words_left < 0:
                raise UserError("it has too much C code: split it")
            yield line

    def expand_macros(self, tokens: list[Any], expanding_from: list[str] | None = None) -> list[Any]:
        if expanding_from:
            self._spend(len(expanding_from) + sum(len(token.value) for token in tokens))
        return list(super().expand_macros(tokens, expanding_from or []))

    def macro_expand_args(self, macro: Any, args: list[list[Any]]) -> Any:
        self._spend(len(macro.patch) * max(map(len, args), default=0))
        return super().macro_expand_args(macro, args)

    def collect_args(self, tokens: list[Any], ignore_errors: bool = False) -> Any:
        self._spend(len(tokens) // 1000)  # pcpp has copied all that follows
        return super().collect_args(tokens, ignore_errors)

    def include(self, tokens: list[Any], _: object) -> Iterator[Any]:
        name, line = self.restored(tokens[0].value), tokens[0].lineno
        if not name.startswith('"') or name in self.include_once:
            return
        text = self._headers(name.strip('"')) if self._headers else None
        if text is None:
            self._missing = name
        elif self.include_depth > _DEEPEST_HEADER:
            raise self.refusal(f"{name} includes itself")
        else:
            self._spend(len(text) // 4 + 100)
            for token in self.words(text, name):
                token.lineno = line
                yield token

    def on_directive_handle(self, directive: Any, *_: object) -> bool:
        if self.include_depth == 1:
            self._line = directive.lineno
        return True

    def on_directive_unknown(self, *_: object) -> None:
        raise OutputDirective(Action.IgnoreAndRemove)

    def on_unknown_macro_in_expr(self, name: str) -> int:
        if self._missing and name not in ("true", "false"):
            raise ValueError(f"{name} may be in {self._missing}")
        return int(name == "true")

    def on_error(self, _: str, line: int, message: str) -> None:
        if message.startswith("Could not evaluate"):
            lacking = f" without {self._missing}" if self._missing else ""
            raise self.refusal(f"this #if cannot be decided{lacking}: take it out")
        if not message.startswith(("Unterminated", "Misplaced #endif")):  # as in a part of a file
            raise UserError(f"line {line}: {message[:80]}")
