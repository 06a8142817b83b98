"""The loops of a sketch that are not followed pass by pass to their end."""

import re
from collections.abc import Callable

from tree_sitter import Node

from marblestick.c_code.syntax import called, part, text_of, within
from marblestick.tunes.speaker import SILENCES, SOUNDS, WAITS, Call

_SAME_PASSES = 4  # A loop that plays the same several notes so often will go on with them.
_SILENT_PASSES = 1000
_WHILE_WAITING = {*SOUNDS, *SILENCES, *WAITS, "yield", ".update"}


def is_wave(loop: Node) -> bool:
    """Return whether a loop counts up while it makes a square wave by hand."""
    condition = loop.child_by_field_name("condition")
    if loop.type == "do_statement" or not condition or not re.match(r"\(?\s*\w+\s*<", text_of(condition)):
        return False
    return _calls_in(part(loop, "body")) == ["digitalWrite", "delayMicroseconds"] * 2


def comparison(wave: Node) -> Node:
    return next(within(part(wave, "condition"), "binary_expression"), wave)


def is_wait(loop: Node) -> bool:
    """Return whether a `while` loop does nothing but keep a tone or a silence until the clock says so."""
    if loop.type != "while_statement" or not {"millis", ".isPlaying"} & {*_calls_in(part(loop, "condition"))}:
        return False
    body = part(loop, "body")
    names = _calls_in(body)
    has_more = any(within(body, "assignment_expression", "update_expression", "if_statement"))
    return not has_more and _WHILE_WAITING.issuperset(names) and (len(names) < 2 or not SOUNDS.keys() & names)


def until_repeat(calls: list[Call], state: Callable[[], object], one_pass: Callable[[], object]) -> None:
    """Follow an endless loop until its `state` comes again. Leave its tune in `calls` only once."""
    first = len(calls)
    states: dict[object, int] = {}
    passes: list[list[Call]] = []
    same = 0
    while (now := state()) not in states:
        states[now], start = len(passes), len(calls)
        one_pass()
        same = same + 1 if passes[-1:] == [calls[start:]] else 0
        passes.append(calls[start:])
        sounds = sum(call.name in SOUNDS for call in passes[-1])
        if (same == _SAME_PASSES - 1 and sounds > 2) or (same == _SILENT_PASSES and not sounds):
            del passes[-same:]
            break
    else:
        before = states[now]  # So many passes lead to the cycle, and they may sound like a part of it.
        while before and passes[before - 1] == passes[-1]:
            passes.pop()
            before -= 1
    calls[first:] = [call for each in passes for call in each]


def _calls_in(node: Node) -> list[str]:
    return [called(call) for call in within(node, "call_expression")]
