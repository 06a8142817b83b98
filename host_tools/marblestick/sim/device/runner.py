"""What the simulator's and the benchmark's interpreters both do with the firmware."""

import io
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Runner:
    def restart(self, **names: object) -> None:
        self.names: dict[str, Any] = dict(names, game=None)
        self.before_frame: Any = None

    def each_frame(self, source: str) -> None:
        self.before_frame = compile(source, "<each frame>", "exec") if source else None

    def main_frames(self) -> "Any":
        main = __import__("main")
        self.names.update(main=main, board=main.board)
        return main.frames

    def serve(self, method: str, arguments: "list[Any]") -> "dict[str, Any]":
        try:
            return {"result": getattr(self, method)(*arguments)}
        except BaseException as error:
            trace = io.StringIO()
            sys.print_exception(error, trace)
            return {"error": trace.getvalue()}
