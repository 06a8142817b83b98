"""The files that shared/own_levels.js needs in a page's folder."""

from marble.journey.own_levels import FOLDER
from marblestick.journey.rules.stored import MOST_LEVELS
from marblestick.stick import agent
from marblestick.stick.device.plan import INCOMING
from marblestick.stick.update import NO_ROOM
from marblestick.web.pages import module


def files() -> dict[str, bytes]:
    facts = {
        "folder": FOLDER,
        "draft": INCOMING + "level",
        "most": MOST_LEVELS,
        "noRoom": NO_ROOM,
        "unsaved": {"source": agent.WARN_OF_UNSAVED, "warning": agent.WARNING},
    }
    return {
        "agent.txt": agent.program().encode(),
        "own_levels_facts.js": module(facts),
    }
