"""The stick's self-test, run over USB."""

from typing import Any

from marblestick.errors import UserError
from marblestick.stick.device.report import findings_in
from marblestick.stick.link import Link, StickError

EXAMINE = "frozen_stamp()\nfrom marble.doctor import examine\nexamine()"


def examine(stick: Link) -> dict[str, Any]:
    try:
        return findings_in(stick.exec(EXAMINE, silence_seconds=20))
    except StickError as error:
        if error.last_line == "ImportError: no module named 'marble'":
            raise UserError("this stick does not have the game: run `marblestick flash` first") from error
        return {"failure": error.traceback}


def healthy(findings: dict[str, Any]) -> bool:
    return "failure" not in findings and all(state == "ok" for state in findings["chips"].values())
