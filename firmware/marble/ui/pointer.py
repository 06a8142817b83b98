"""Keys, taps and swipes in the browser. The page calls these functions between frames."""

from marble.display import widgets

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.game import Game

_ARROWS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
_KEYS = {"enter": "A", "escape": "hold A"}
_REACH_PX = 6  # A finger may miss a hint by this much.


def key(game: "Game", name: str) -> None:
    """Follow a key. Its name is one of those above, or the character that it types."""
    if _only_wakes(game):
        return
    if name in _KEYS:
        _press(game, _KEYS[name])
    elif name in _ARROWS:
        game.scene.arrow(*_ARROWS[name])
    elif len(name) == 1:
        game.scene.type_in(name.upper())


def tap(game: "Game", x: int, y: int) -> bool:
    """Follow a tap on this pixel, and return whether it did something."""
    if _only_wakes(game):
        return True
    for left, top, right, bottom, press in widgets.shown_hints:
        if left - _REACH_PX <= x < right + _REACH_PX and top - 1 <= y < bottom + _REACH_PX:
            _press(game, press)
            return True
    return game.scene.tap(x, y)


def scroll(game: "Game", by: int) -> None:
    """Follow one notch of a swipe or of the wheel. Where a drag steers, it does not scroll."""
    if not (_only_wakes(game) or game.scene.steers):
        game.scene.scroll(by)


def _only_wakes(game: "Game") -> bool:
    was_asleep = game.rest.is_asleep()
    game.wake()
    return was_asleep


def _press(game: "Game", press: str) -> None:
    scene = game.scene
    {"A": scene.click_a, "B": scene.click_b, "hold A": scene.hold_a, "hold B": scene.hold_b}[press]()
