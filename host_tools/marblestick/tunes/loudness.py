"""The parts of a sketch that may make sound, as far as its text tells."""

from functools import cache

from tree_sitter import Node

from marblestick.c_code.source import Source
from marblestick.c_code.syntax import called, name_of, within
from marblestick.tunes import loops


class Loudness:
    """The `names` of the functions and methods that may lead to one of `sounds`, or to a hand-made wave."""

    def __init__(self, source: Source, sounds: set[str], *, with_waves: bool = True) -> None:
        self.names = set(sounds)
        self._with_waves = with_waves
        self.methods = {
            f".{name_of(name)}"
            for function in filter(self._may_sound, within(source.tree, "function_definition"))
            for each in within(function, "function_declarator")
            if (name := each.child_by_field_name("declarator")) and name.type != "identifier"
        } - sounds
        self.names |= self.methods
        self.names |= {name for name, same in source.functions.items() if any(map(self._may_sound, same))}
        callees = {
            name: {called(call) for each in same for call in within(each, "call_expression")}
            for name, same in source.functions.items()
        }
        while more := {name for name in callees.keys() - self.names if callees[name] & self.names}:
            source.step(source.tree, len(callees))
            self.names |= more
        self.is_in = cache(self._may_sound)

    def _may_sound(self, node: Node) -> bool:
        if any(called(call) in self.names for call in within(node, "call_expression")):
            return True
        return self._with_waves and any(map(loops.is_wave, within(node, "for_statement", "while_statement")))
