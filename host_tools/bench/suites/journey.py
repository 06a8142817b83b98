"""Journey's busiest levels, with the ghost, the music and the autopilot at the controls."""

import math
import statistics
from collections.abc import Iterable, Iterator

from bench.measurement import Measurement
from bench.rig import Rig
from bench.session import Bench
from bench.table import Row
from marble.journey.level import Level
from marble.journey.medals import GOLD
from marblestick.journey.pilot import GLANCE_STEPS, Pilot
from marblestick.journey.proof import LIMIT_MS
from marblestick.journey.survey import Survey, ready_run
from marblestick.journey.tables import Stick
from marblestick.journey.worlds import WORLD_LEVELS, WORLDS, medal_key

TITLE = "Journey, estimated on the stick"

_SLOW_NANOSECONDS = 20
_SCROLLED_PIXELS = 20_000  # a frame that sends more has moved the board
_CHOOSING_MS = 600
_HASTY_MS = 50
_REACTION_MS = 300
_CELEBRATION_MS = 1500
_LOAD_MS = 300
_IN_LEVEL = "hasattr(game.scene, 'run') and not game.scene.run.finished"

Place = tuple[int, int]


def rows(bench: Bench) -> Iterator[Row]:
    levels = {
        (world, number): drawing.level
        for world in range(len(WORLDS))
        for number, drawing in enumerate(WORLDS[world].drawings())
    }
    busiest = sorted(levels, key=lambda place: -_bustle(levels[place]))
    large = [place for place in busiest if levels[place].scrolls]
    clockwork = [
        place for place in busiest if place not in large and ready_run(levels[place]).has_clockwork()
    ]
    still = [place for place in busiest if place not in large + clockwork]
    fullest = sorted(levels, key=lambda place: -len(levels[place].content))[:3]
    one_screen = still[:1] + clockwork[:1] if bench.quick else still[:6] + clockwork
    with bench.rig() as rig:
        yield from _picker(rig)
        opened = fullest + one_screen if bench.quick else levels
        loads_ms = [_new_world_ms(rig, world) for world in range(len(WORLDS))]
        loads_ms += [_load_ms(rig, place, _HASTY_MS) for place in opened]
        hasty_ms = _slowest(loads_ms)
        yield Row("Slowest later level to load, painting included", hasty_ms, "ms", at_most=_LOAD_MS)
        ahead_ms = _slowest(_load_ms(rig, place) for place in opened)
        yield Row("The same, painted while it was looked at for 0.7 s", ahead_ms, "ms", at_most=200)
        yield from _play([_race_ghost(rig, place, levels[place], bench.seed) for place in one_screen])
        yield from _scroll(
            [
                _race_ghost(rig, place, levels[place], bench.seed, "Scrolling")
                for place in large[: 1 if bench.quick else None]
            ]
        )
        wins = 2 if bench.quick else WORLD_LEVELS - 1
        with rig.measure() as winning:
            times_ms = [each for world in range(len(WORLDS))[-2:] for each in _win_levels(rig, world, wins)]
        result_ms, onwards_ms, stalled_ms = map(_slowest, zip(*times_ms, strict=True))
        yield Row("Goal to result, of which 824 ms is the celebration", result_ms, "ms", at_most=950)
        yield Row("Longest stall on a result, to save and to collect", winning.longest_frame_ms, "ms")
        yield Row("Next level after that stall", onwards_ms, "ms", at_most=_LOAD_MS)
        yield Row("Next level, clicked 0.3 s after the result, stall included", stalled_ms, "ms")
        _go_on_early(rig, len(WORLDS) - 1, wins)
        yield Row("Sound gaps, in all of the above", rig.gaps, at_most=0)
    with bench.rig() as rig:
        first_ms = _first_load_ms(rig, (0, 0), 0)
        yield Row("First load since power-on: level 1, clicked at once", first_ms, "ms", at_most=_LOAD_MS)
    with bench.rig() as rig:
        first_ms = _first_load_ms(rig, large[0], _REACTION_MS)
        yield Row("First load: the slowest level, clicked after 0.3 s", first_ms, "ms", at_most=_LOAD_MS)
    with bench.rig() as rig:
        first_ms = _first_load_ms(rig, large[0], 0)
        yield Row("First load: the slowest level, clicked at once", first_ms, "ms", at_most=_LOAD_MS)
        _hurry_through_news(rig)
        _beat_records(rig)
        yield Row("Sound gaps from there, through the ending and twenty records", rig.gaps, at_most=0)
    with bench.rig(nanoseconds=_SLOW_NANOSECONDS) as rig:
        for place in fullest:
            _load_ms(rig, place)
        _race_ghost(rig, still[0], levels[still[0]], bench.seed, name="")
        yield Row(f"At {_SLOW_NANOSECONDS} ns an instruction: sound gaps", rig.gaps, at_most=0)


def _slowest(times_ms: Iterable[float]) -> float:
    """Return the longest time. A click that got no answer is not a number, and counts as longest."""
    return max(times_ms, key=lambda time_ms: math.inf if math.isnan(time_ms) else time_ms)


def _bustle(level: Level) -> int:
    """Return how busy a level is: fans turn, magnets reach far, and clockwork is always repainted."""
    weights = {"fan": 10, "magnet": 10, "slider": 10, "turnstile": 15, "timed_gate": 5}
    return sum(weights.get(element.picture, 1) for element in ready_run(level).elements)


def _open_picker(rig: Rig) -> None:
    rig.hold("A")
    for _ in range(rig.eval("[entry.id for entry in game.scene.entries()]").index("journey")):
        rig.click("B")
    rig.click("A")


def _picker(rig: Rig) -> Iterator[Row]:
    _open_picker(rig)
    with rig.measure() as opening:
        rig.run(2 * _CHOOSING_MS)
    yield Row("Longest stall in the picker, just after it first opens", opening.longest_frame_ms, "ms")
    yield Row("Picker step", _slowest(rig.response_ms("B") for _ in range(10)), "ms", at_most=65)
    with rig.measure() as browsing:
        yield Row("Next world", _slowest(rig.response_ms("B", hold=True) for _ in WORLDS), "ms")
    yield Row("Longest stall in the picker, from world to world", browsing.longest_frame_ms, "ms")


def _go_to(rig: Rig, world: int, number: int) -> None:
    """Open the picker on that level, with no announcement before it."""
    rig.exec(f"game.save.journey_level, game.save.journey_news = {_keys(world)[number]!r}, ''")
    rig.heap_used()  # Allocation is slowest just after a collection.
    _open_picker(rig)


def _load_ms(rig: Rig, place: Place, choosing_ms: int = _CHOOSING_MS) -> float:
    """Step to the level in the picker, look at it for so long, and return the response to a click."""
    _go_to(rig, place[0], place[1] - 1)
    rig.run(_CHOOSING_MS)
    rig.click("B")
    rig.run(choosing_ms)
    return rig.response_ms("A", until=_IN_LEVEL)


def _first_load_ms(rig: Rig, place: Place, choosing_ms: int) -> float:
    """Open Journey on that level, and return the response to a click. Its code is loaded meanwhile."""
    _go_to(rig, *place)
    rig.run(choosing_ms)
    return rig.response_ms("A", until=_IN_LEVEL)


def _new_world_ms(rig: Rig, world: int) -> float:
    """Turn to the world, and return the response to a click that comes at once."""
    _go_to(rig, world - 1, 0)
    rig.response_ms("B", hold=True, until=f"game.scene.world == {world}")
    rig.run(_HASTY_MS)
    return rig.response_ms("A", until=_IN_LEVEL)


def _keys(world: int) -> list[str]:
    return [medal_key(drawing.name, "journey") for drawing in WORLDS[world].drawings()]


def _open_world(rig: Rig, world: int) -> None:
    """Open a world's first level, with every medal won so that no announcement comes between levels."""
    keys = [key for each in range(len(WORLDS)) for key in _keys(each)]
    rig.exec(f"game.save.medals.update({dict.fromkeys(keys, GOLD)})")
    _load_ms(rig, (world, 0))


def _win(rig: Rig) -> None:
    rig.exec("game.scene.run.ball.place(game.scene.run.goal)")


def _win_levels(rig: Rig, world: int, wins: int) -> Iterator[tuple[float, float, float]]:
    """Yield how long each result takes to come, and then the next level: without any stall, and with it."""
    _open_world(rig, world)
    for _ in range(wins):
        _win(rig)
        won_ms = rig.now_ms
        rig.frames(1)
        while not rig.eval("game.scene.shows_result()"):
            rig.frames(1)
        shown_ms = rig.now_ms
        rig.run(_REACTION_MS)
        late_ms = max(0, rig.now_ms - shown_ms - _REACTION_MS)  # A stall held the click up.
        load_ms = rig.response_ms("A", until=_IN_LEVEL)
        yield shown_ms - won_ms, load_ms, late_ms + load_ms


def _go_on_early(rig: Rig, world: int, wins: int) -> None:
    """Click in each celebration, which skips the result."""
    _open_world(rig, world)
    for _ in range(wins):
        _win(rig)
        rig.run(_HASTY_MS)
        if math.isnan(rig.response_ms("A", until=_IN_LEVEL)):
            raise RuntimeError("the next level did not open")


def _hurry_through_news(rig: Rig) -> None:
    """Click through the news: first when the music is back, and then while each fanfare plays."""
    rig.exec("game.save.journey_news = 'wood 7 ending'")
    _win(rig)
    rig.run(2 * _CELEBRATION_MS)
    for _ in range(4):
        rig.click("A")
        rig.run(_CHOOSING_MS)
    if not rig.eval(_IN_LEVEL):
        raise RuntimeError("the next level did not open")


def _beat_records(rig: Rig) -> None:
    """Set twenty records. Each lengthens the filesystem's log, which the search for a ghost reads."""
    for time_ms in range(40_000, 20_000, -1000):
        rig.exec(f"game.scene.run.time_ms = {time_ms}")
        _win(rig)
        rig.run(_CELEBRATION_MS)
        if math.isnan(rig.response_ms("B", until=_IN_LEVEL)):
            raise RuntimeError("the level did not open again")


def _race_ghost(rig: Rig, place: Place, level: Level, seed: int, name: str = "Racing a ghost") -> Measurement:
    """Set a record, play again with the music on, and measure that up to the goal."""
    survey = Survey(level)
    _load_ms(rig, place)
    Pilot(survey, seed).play(Stick(rig), LIMIT_MS)
    rig.run(_CELEBRATION_MS)
    rig.response_ms("B", until=_IN_LEVEL)
    with rig.measure(name) as race:
        sights = Pilot(survey, seed + 1).play(Stick(rig), LIMIT_MS)
    if not sights[-1].finished:
        raise RuntimeError("the autopilot did not reach the goal")
    rig.run(_CELEBRATION_MS)
    # The win, which may allocate, came within the pilot's last glance.
    return Measurement(race.recorded[:-GLANCE_STEPS])


def _play(races: list[Measurement]) -> Iterator[Row]:
    """Yield the worst figures of the one-screen levels."""

    def worst(figure: str) -> float:
        return float(max(getattr(race, figure) for race in races))

    yield Row("Sense, step, draw", min(race.frame_rate_hz for race in races), "Hz", at_least=124)
    yield Row("Longest time between sensor reads", worst("longest_sensor_gap_ms"), "ms", at_most=15)
    halted_percent = min(race.halted_percent for race in races)
    yield Row("Processor halted, with ghost and music", halted_percent, "%", at_least=24)
    yield Row("Tilt to pixels sent, 99th percentile", worst("tilt_to_pixels_ms"), "ms", at_most=15)
    yield Row("Garbage in play", worst("garbage_bytes"), "bytes", at_most=0)


def _scroll(races: list[Measurement]) -> Iterator[Row]:
    """Yield the worst figures of the levels that scroll."""
    moved = [
        Measurement([frame for frame in race.recorded if frame.pixels > _SCROLLED_PIXELS]) for race in races
    ]
    yield Row(
        "Scrolling, with ghost and music", min(part.frame_rate_hz for part in moved), "fps", at_least=47
    )
    unbroken_ms = max(statistics.fmean(frame.busy_us for frame in part.recorded) for part in moved) / 1000
    yield Row("Scrolling, not counting the sleep before a frame", 1000 / unbroken_ms, "fps")
    yield Row("Scrolling: longest frame", max(race.longest_frame_ms for race in races), "ms", at_most=30)
    yield Row("Scrolling: garbage", max(race.garbage_bytes for race in races), "bytes", at_most=0)
