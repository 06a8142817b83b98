"""Random tilts, buttons and bus errors. `make monkey` gives it an hour."""

import itertools
import random
import statistics

from bench.rig import Rig
from marblestick.journey.worlds import WORLDS, medal_key
from support import probe
from support.kernels import needs_qemu
from support.playing import let_go, steer
from support.probe import entries, open_from_menu, scene_name

DOORS = [
    ("classic",),
    ("calm",),
    ("journey",),
    ("lab",),
    ("screensaver",),
    ("settings",),
    ("settings", "mazes", "number"),
    ("settings", "tilt_setup"),
    ("settings", "self_test"),
    ("settings", "reset"),
    ("settings", "language"),
    ("settings", "ball"),
]
ROUNDS_AN_HOUR = 24
FEWEST_ROUNDS = 7
# These go on loading after they open, and what they load is kept.
IS_LOADED = {
    "journey": "not game.store.pending",  # The picker saves once its level is loaded.
    "screensaver": "sys.modules['marble.screensaver.screens.loading'].loader.first_person is not None",
}


def fool_about(sim, chance, duration_ms, seen):
    end = sim.now_ms + duration_ms
    while sim.now_ms < end:
        whim = chance.random()
        if whim < 0.3:
            sim.accelerate(*(chance.gauss(0, chance.choice([0.2, 2])) + up for up in (0, 0, 1)))
            sim.run(chance.uniform(10, 600))
        elif whim < 0.85:
            sim.hold(chance.choice("AAB"), chance.uniform(5, 200))
        elif whim < 0.92:
            sim.hold(chance.choice("AB"))
        elif whim < 0.95:
            sim.press("B")
            sim.hold("A", chance.uniform(5, 900))
            sim.release("B")
        elif probe.is_rolling(sim) and end - sim.now_ms > 5000:
            play_in_earnest(sim, end, seen)
        seen.add(scene_name(sim))
        assert sim.gaps == 0, f"in {scene_name(sim)}, at {sim.now_ms} ms"


def play_in_earnest(sim, end, seen):
    """Steer to the goal, so that the screens behind it are met too."""
    probe.change(sim, level=None, flip=False, axes=[-1, 2, 3])
    steer(sim)
    while sim.now_ms < end and not sim.eval("steered.finished"):
        sim.run(250)
    let_go(sim)
    sim.run(1000)
    seen.add(scene_name(sim))


def escape(sim):
    """Check that holding A leads from this screen to the menu."""
    for _ in range(13):  # A class code has nine letters to back out of.
        if scene_name(sim) == "Menu":
            assert entries(sim)[0] == "resume"
            return sim.hold("A")
        sim.hold("A")
    raise AssertionError(f"stuck in {scene_name(sim)}")


def open_levels(sim, drawings):
    for drawing in drawings:
        probe.change_unsaved(sim, journey_level=medal_key(drawing.name, "journey"), journey_news="")
        probe.jump_to(sim, "journey")
        sim.click("A")


def heap_at_home(sim):
    """Return the heap in use in Classic, without the files, which the simulator keeps there too.

    The language, the last board that scrolled and the last level stay in memory. Make them alike each time.
    """
    open_levels(sim, [WORLDS[-1].drawings()[0], WORLDS[0].drawings()[0]])
    probe.jump_to(sim, "classic")
    probe.redraw_in(sim, "en")
    sim.audio()
    sim.exec("steered = pilot = None")
    return sim.heap_used() - sum(sim.eval("[len(data) for data in flash.files.values()]"))


def test_monkey(start, request):
    """Fool about behind every door, round after round, and check that the heap stops growing.

    A short run has too few rounds to fill every cache by chance, so each of its rounds has the same whims.
    """
    minutes = request.config.getoption("--monkey-minutes")
    rounds = max(FEWEST_ROUNDS, round(minutes / 60 * ROUNDS_AN_HOUR))
    is_short, seen, heaps = rounds == FEWEST_ROUNDS, set(), []
    sim = start(i2c_error_rate=0.01)
    if not is_short:  # Journey keeps each world and picture that it has read, and chance reads them slowly.
        open_levels(sim, [drawing for world in WORLDS for drawing in world.drawings()])
    for number in range(rounds):
        chance = random.Random(minutes if is_short else minutes + number)
        for door in DOORS:
            if is_short and number:  # The buttons would take most of the time.
                probe.jump_to(sim, *door)
            else:
                escape(sim)
                open_from_menu(sim, *door)
            seen.add(scene_name(sim))
            fool_about(sim, chance, minutes * 60_000 / rounds / len(DOORS), seen)
        heaps.append(heap_at_home(sim))
    print(f"{sim.now_ms / 60_000:.1f} minutes; heap after each round: {heaps}; screens: {sorted(seen)}")
    assert len(seen) > len(DOORS)
    assert (sim.gaps, sim.complaints) == (0, [])
    # Records and trials add a little. In WebAssembly a pixel that looks like a pointer now and then pins one
    # dead scene, which shows as a step; a leak would show in most rounds.
    growth = statistics.median(after - before for before, after in itertools.pairwise(heaps[1:]))
    assert growth < 500
    assert is_short or heaps[-1] - heaps[3] < 80_000


@needs_qemu
def test_going_through_every_door_again_does_not_grow_the_heap(stage):
    """Use the benchmark's interpreter, whose collector is seldom misled by pixels that look like pointers."""
    heaps = []
    with Rig(stage) as rig:
        rig.boot()
        rig.exec("import sys")
        for number in range(4):
            for door in [*DOORS, ("classic",)]:
                probe.jump_to(rig, *door)
                while not number and door[-1] in IS_LOADED:
                    rig.run(200)
                    if rig.eval(IS_LOADED[door[-1]]):
                        break
            heaps.append(rig.heap_used())
    assert heaps[-1] <= heaps[1]
