"""Lab's screens in every language, on the way through each thing that a class does."""

import itertools
import random

from marble.lab import code
from marble.lab.experiment import FOG_GROUPS, INSIGHT, TRANSFER
from marblestick.text import glyphs
from support import probe
from support.lab import (
    SMALL,
    data,
    dial,
    finish,
    in_lab,
    join,
    pretend,
    progress,
    roll_in,
    stored_trials,
    trials,
)
from support.playing import stored

LEARNING = code.make(83, 21, trials=3).code


def falling(count):
    return [(20_000 + 105_000 // n + n * 7919 % 9000, max(0, 14 - 3 * n)) for n in range(1, count + 1)]


def test_a_first_visit_screens(start, check_screen):
    sim = start()
    probe.open_from_menu(sim, "lab")
    probe.clear_notice(sim)
    assert probe.is_muted(sim) and not stored(sim).muted
    check_screen("lab_welcome", sim)
    sim.click("B")
    assert probe.scene_name(sim) == "PracticeScreen"
    roll_in(sim)
    sim.run(500)
    assert (probe.scene_name(sim), trials(sim)) == ("Briefing", [])
    sim.click("A")
    probe.choose(sim, "enter")
    for _ in range(6):
        sim.click("B")
    assert probe.scene(sim, "text") == "JHHHH"  # The first letter decides how many follow.
    dial(sim, "JJLMH")
    assert (probe.scene_name(sim), probe.scene(sim, "position")) == ("Dial", 0)
    assert probe.notice(sim) == "One of the letters is wrong"
    sim.hold("A")
    assert probe.notice(sim) == ""
    probe.choose(sim, "enter")
    dial(sim, LEARNING[:4])
    check_screen("lab_dial", sim)
    assert probe.tap(sim, 10, 65) and probe.scene(sim, "position") == 0
    dial(sim, LEARNING)
    sim.run(200)
    check_screen("lab_briefing", sim)
    assert stored(sim).lab == {"code": LEARNING, "last_number": 1}


def test_the_trials_end_and_the_times_stay_within_reach_screens(start, check_screen):
    sim = start(in_lab(LEARNING))
    probe.clear_notice(sim)
    pretend(sim, [(61_232, 12)])
    check_screen("lab_first_goal", sim)
    sim.click("B")  # With a set number of trials, B does not end the turn early.
    pretend(sim, [(30_290, 1), (16_260, 0)])
    sim.click("A")
    check_screen("lab_ending", sim)
    sim = start(data(sim))
    assert (probe.scene_name(sim), progress(sim)["finished"], progress(sim)["trials"]) == ("Ending", 3, 3)
    sim.click("A")
    assert probe.scene(sim, "listed[0].errors", "listed[2].time_ms") == [12, 16_260]
    sim.click("A")
    sim.click("B")
    sim.click("A")
    finish(sim)
    assert trials(sim) == [(1, 1, 1), (1, 2, 1), (1, 3, 1), (2, 1, 1)]


def test_a_five_letter_code_has_no_end_and_lists_every_time_screens(start, check_screen):
    sim = start(in_lab())
    probe.clear_notice(sim)
    results = falling(70)
    pretend(sim, results[:8])
    check_screen("lab_goal_8", sim)
    sim.hold("B")
    check_screen("lab_times", sim)
    pretend(sim, results[8:])
    check_screen("lab_goal_70", sim)
    probe.open_from_menu(sim, "times")
    probe.name_inside(sim, times="scene")
    pages = []
    for _ in range(8):
        pages.append(sim.eval("[(trial.time_ms, trial.errors) for trial in times.listed]"))
        sim.click("B")
    assert [tuple(row) for page in pages[6::-1] for row in page] == results
    assert pages[7] == pages[0]


def test_until_there_is_a_code_the_menu_has_only_the_modes(start):
    sim = start()
    probe.jump_to(sim, "lab")
    probe.jump_to(sim)
    assert probe.entries(sim) == ["resume", "classic", "calm", "journey", "screensaver", "lab", "settings"]


def test_a_code_made_on_the_stick_asks_each_participant_for_a_seat_screens(start, check_screen):
    sim = start(in_lab())
    probe.clear_notice(sim)
    probe.jump_to(sim, "code")
    probe.choose(sim, "make", "design", "size", "trials")
    check_screen("lab_new_code", sim)
    probe.choose(sim, "use")
    made = code.parse(stored(sim).lab["code"])
    assert (made.design, made.size, made.trials) == (FOG_GROUPS, 21, 8)
    sim = start(data(sim))
    probe.clear_notice(sim)
    sim.click("A")
    check_screen("lab_seat", sim)
    for seat in "11", "12":
        dial(sim, seat)
        if seat == "12":
            check_screen("lab_group", sim)
        sim.click("A")
        assert probe.scene(sim, "view.window.width < 100") == made.for_participant(seat).fog
        finish(sim)
        probe.jump_to(sim, "next")
    assert [(trial.participant, trial.maze) for trial in stored_trials(sim)] == [
        (seat, made.for_participant(seat).code) for seat in (11, 12)
    ]


def test_a_chinese_name_and_transfers_last_trial_screens(start, check_screen):
    sim = start()
    name = "7 歐陽小明"
    sim.exec(f"from marble.text import glyphs; glyphs.add({glyphs.tables(name)!r})")
    join(sim, code.make(83, 21, design=TRANSFER, trials=3).code, name)
    probe.clear_notice(sim)
    pretend(sim, falling(2))
    sim.click("A")
    check_screen("lab_transfer", sim)


def test_transfers_new_maze_is_made_while_the_last_result_is_read(start):
    sim = start()
    join(sim, code.make(83, 21, design=TRANSFER, trials=3).code, "7")
    pretend(sim, falling(2))
    sim.run(2000)
    sim.exec("import mazes; mazes.carve = None")
    probe.key(sim, "enter")
    probe.key(sim, "enter")
    assert probe.scene_name(sim) == "TrialScreen"


def test_insight_screens(start, check_screen):
    experiment = code.make(83, design=INSIGHT)
    plan = experiment.three_paths()
    sim = start(in_lab(experiment.code))
    probe.clear_notice(sim)
    check_screen("lab_insight", sim)
    pretend(sim, falling(1))
    check_screen("lab_training", sim)
    pretend(sim, falling(3))
    sim.click("A")
    for name, cell in ("fork", plan.fork), ("block", plan.blocks["near block"] - 3), ("gate", plan.join):
        probe.place_ball(sim, cell)
        sim.frames(2)
        check_screen(f"lab_insight_{name}", sim)


NOTE_TEXT = """
from marble.display.text import BAR, SMALL
boxes = []
for font in BAR, SMALL:
    def noted(surface, text, x, y, colour, draw=font.draw):
        boxes.append((text, x, y, draw(surface, text, x, y, colour)))
        return boxes[-1][3]
    font.draw = noted
"""


def test_no_series_of_times_runs_into_the_text_at_the_goal(start):
    chance = random.Random(1)
    series = [[28, 27, 29], [30, 30, 29, 2], [5, 30, 5, 30], [999, 1234], [1234] * 5 + [500] * 5] + [
        [chance.randint(5, 60) for _ in range(chance.randint(1, 12))] for _ in range(6)
    ]
    sim = start(in_lab(SMALL))
    sim.exec(NOTE_TEXT)
    for times in series:
        sim.exec("boxes.clear()")
        pretend(sim, [(1000 * seconds, 0) for seconds in times])
        boxes = sim.eval("boxes")
        for (_, _, top, right), (_, left, other_top, _) in itertools.pairwise(boxes):
            assert top != other_top or left - right >= 4, times
        ((_, left, top, right),) = [box for box in boxes if box[0].endswith(" s")]
        label = sim.screen().crop((left, top, right, top + 15))
        assert all(red - blue < 50 for _, (red, _, blue) in label.getcolors()), times  # The curve is amber.
        sim.click("B")
