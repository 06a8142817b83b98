import io
import struct
import wave

import numpy as np
import pytest

from marble.audio import floors, tunes
from marblestick.tunes import melodies, recording
from support import probe
from support.playing import roll_to_goal, saved, stored
from support.probe import choose, open_from_menu

RATE = 32_000
NOTES = {"C": 262, "D": 294, "E": 330, "G": 392, "A": 440}
TUNE = "EGAGEGAGEGAGEGAG DGAGDGAGDGAGDGAG CEGECEGECEGECEGE".replace(" ", "")
LONG_NOTES = (10, 26, 42)
LOOP_MS = 9300


def heard(sim):
    return np.array(sim.audio(), float)


def pitch(samples):
    """Return the lowest strong partial, since an overtone may be the strongest."""
    spectrum = np.abs(np.fft.rfft(samples * np.hanning(len(samples)), 1 << 17))
    first = np.flatnonzero(spectrum > spectrum.max() / 3)[0]
    return (first + spectrum[first : first + 100].argmax()) * RATE / (1 << 17)


def decibels(samples):
    return 20 * np.log10(np.abs(samples).max() / 32768)


def strength(samples, hertz):
    turns = np.exp(-2j * np.pi * hertz * np.arange(len(samples)) / RATE)
    return abs(np.sum(samples * np.hanning(len(samples)) * turns)) * 4 / len(samples)


def onsets_ms(samples):
    """Return where the level climbs out of the dips between notes."""
    level = np.abs(samples[: len(samples) // 32 * 32]).reshape(-1, 32).max(axis=1)
    level = np.lib.stride_tricks.sliding_window_view(level, 4).max(axis=1) / level.max()
    found, armed = [], True
    for millisecond, value in enumerate(level):
        if armed and value > 0.4:
            found.append(millisecond)
        armed = value < 0.2 or (armed and value <= 0.4)
    return found


def test_the_melody_has_its_48_notes_and_its_rest_and_loops_in_tune_and_in_time(start):
    sim = start()
    sim.run(2 * LOOP_MS + 400)
    samples = heard(sim)
    onsets = onsets_ms(samples)[48:97]  # the second time round, so both ends of the loop are seen
    lengths = [360 if index in LONG_NOTES else 180 for index in range(48)]
    lengths[-1] += 120
    assert list(np.diff(onsets)) == pytest.approx(lengths, abs=5)
    assert onsets[-1] - onsets[0] == pytest.approx(LOOP_MS, abs=3)
    pitches = [pitch(samples[32 * at : 32 * (at + 150)]) for at in onsets[:48]]
    assert pitches == pytest.approx([NOTES[name] for name in TUNE], rel=0.002)
    assert not samples[32 * (onsets[-1] - 118) : 32 * (onsets[-1] - 8)].any()
    assert strength(samples[32 * onsets[0] : 32 * (onsets[0] + 150)], 3 * 330) > 200  # for a tiny speaker
    assert sim.gaps == 0


def test_the_melody_is_loud_enough_where_the_speaker_works(start):
    usual, softest = start(), start(saved(volume=1))
    usual.run(LOOP_MS)
    softest.run(800)
    samples = heard(usual)
    assert decibels(samples) == pytest.approx(-14, abs=0.5)
    assert decibels(heard(softest)) >= -24
    energy = np.abs(np.fft.rfft(samples)) ** 2
    assert energy[np.fft.rfftfreq(len(samples), 1 / RATE) > 500].sum() > 0.75 * energy.sum()


def test_an_own_tune_of_many_notes_plays_without_allocation_as_its_wav_file_does(start, tmp_path):
    """Play a tune with more notes than are kept, and one that is too long to keep."""
    notes = [(329.63 + 20 * (step % 20), 40) for step in range(45)] + [(440, 2000), (0, 30), (329.63, 40)]
    (tmp_path / "tune.csv").write_text("".join(f"{hertz},{ms}\n" for hertz, ms in notes))
    sim = start(saved(volume=5) | melodies.own_melody(tmp_path / "tune.csv"))
    sim.run(200)
    sim.run(4000, locked=True)
    samples = heard(sim)
    with wave.open(io.BytesIO(recording.wav(melodies.load(tmp_path / "tune.csv")))) as file:
        recorded = np.frombuffer(file.readframes(-1), "<i2") / 2
    assert len(recorded) == 32 * sum(ms for _, ms in notes)
    starts = np.cumsum([0] + [32 * ms for _, ms in notes])
    for played in recorded, samples[np.flatnonzero(samples)[0] :]:
        for at, (hertz, ms) in list(zip(starts, notes, strict=False))[2:]:
            note = played[at + 32 : at + 32 * (ms - 1)]
            assert strength(note, 2 * hertz) > 1000 if hertz and ms < 99 else decibels(note + 1) < -9
            assert not hertz or strength(note[:1200], 2 * hertz) > 5 * strength(note[:1200], 2 * hertz + 70)
    assert sim.gaps == 0


def test_a_stored_tune_of_format_1_plays(start):
    sim = start({"own/melody.py": f"FORMAT = 1\nNOTES = {struct.pack('<HH', 8 * 500, 900)!r}".encode()})
    sim.run(700)
    assert pitch(heard(sim)) == pytest.approx(500, rel=0.002)


def rolled(sim, pixels_a_step, drag=12):
    """Return the sound of a ball that rolls on and on, and is put back so that it stays in its cell."""
    speed = round(pixels_a_step * 2**14)
    probe.name_inside(sim, ball="scene.ball")
    sim.each_frame(
        f"ball.drag = {drag}; ball.speed_x = {speed}; ball.x -= 2 << 14 if ball.offset_x > 0 else 0"
    )
    sim.run(200)
    sim.audio()
    sim.run(400, locked=True)
    return heard(sim)


def test_the_rolling_follows_the_speed_and_the_floor_and_ends_with_the_movement(start):
    sim = start(saved(music=False))

    def middle_hertz(samples):
        return np.average(np.fft.rfftfreq(len(samples), 1 / RATE), weights=np.abs(np.fft.rfft(samples)) ** 2)

    slow, fast, icy = rolled(sim, 0.4), rolled(sim, 1.2), rolled(sim, 1.2, drag=2)
    assert fast.std() / slow.std() == pytest.approx(3, rel=0.25)
    assert -27 < decibels(fast) < -19
    assert 500 < middle_hertz(slow) < middle_hertz(fast) < 0.7 * middle_hertz(icy)
    assert icy.std() < 0.6 * fast.std()
    sim.each_frame("")
    sim.hold("A")
    sim.run(200)
    assert not heard(sim)[-32 * 100 :].any()
    assert sim.gaps == 0


def test_nothing_clicks_or_gaps_across_mute_restart_menu_win_and_next_maze(start):
    sim = start(saved(volume=5, effects=False))
    for button in "BBA":
        sim.run(333)
        sim.click(button)
    open_from_menu(sim, "resume")
    roll_to_goal(sim)
    sim.run(1500)
    sim.click("A")
    sim.run(500)
    samples = heard(sim)
    treble = np.fft.irfft(np.fft.rfft(samples) * (np.fft.rfftfreq(len(samples), 1 / RATE) > 4000))
    assert np.abs(treble[100:-100]).max() < samples.max() / 100  # no overtone is up there; a click would be
    assert (sim.gaps, sim.complaints) == (0, [])


def test_a_knock_is_as_loud_as_the_hit_was_hard_and_comes_promptly(start):
    sim, peaks = start(saved(music=False)), []
    for pixels_a_step in 0.3, 0.8, 1.8:
        sim.run(300)
        sim.click("A")
        sim.audio()
        probe.set_ball(sim, x=probe.run(sim, "ball.x") - (2 << 14), speed_x=-round(pixels_a_step * 2**14))
        sim.run(120)
        samples = heard(sim)
        peaks.append(samples.max() / pixels_a_step)
        assert np.flatnonzero(samples)[0] / 32 < 8 + 8 + 45  # the block under way, the next step, the ring
    assert peaks == pytest.approx([peaks[1]] * 3, rel=0.15)


def test_the_jingle_is_mixed_over_the_melody_within_the_safe_level(start):
    sim = start(saved(volume=5))
    roll_to_goal(sim)
    played = heard(sim)
    sim.run(480)
    samples = heard(sim)
    for index, hertz in enumerate((523, 659, 784, 1047)):
        window = samples[32 * (40 + 96 * index) : 32 * (120 + 96 * index)]
        assert strength(window, hertz) > 1500
    assert max(strength(samples[32 * 40 : 32 * 400], hertz) for hertz in NOTES.values()) > 500
    assert np.abs(np.concatenate([played, samples])).max() <= 32768 / 2


def test_mute_silences_everything_within_100_ms_and_is_remembered(start):
    sim = start()
    sim.run(500)
    sim.press("B")
    sim.run(50)
    probe.name_inside(sim, sound="sound")
    sim.exec("from marble.audio import tunes; sound.play(tunes.RECORD); sound.knock(40000)")
    sim.release("B")
    sim.run(92)
    assert heard(sim)[-32 * 92 :].any()
    sim.run(600)
    assert stored(sim).muted
    roll_to_goal(sim)
    sim.run(1000)
    assert not heard(sim).any()

    again = start(sim.files())
    again.run(500)
    assert not heard(again).any()
    again.click("B")
    again.run(300)
    assert heard(again).any() and not stored(again).muted and again.gaps == 0


def test_a_change_made_while_rolling_is_saved_only_once_the_ball_rests(start):
    sim = start()
    sim.exec("import math")
    sim.each_frame("turn = stick.clock.now_us / 1e5; stick.tilt(math.cos(turn) / 5, math.sin(turn) / 5)")
    sim.run(300)
    sim.click("B")
    sim.run(3000)
    assert sim.flash_writes == 0
    sim.each_frame("stick.tilt(-0.3, 0.3)")
    sim.run(2000)
    assert stored(sim).muted


def test_each_volume_is_louder_than_the_last_and_can_be_heard_while_choosing(start):
    sim, peaks = start(saved(volume=5)), []
    open_from_menu(sim, "settings")
    for _ in range(5):
        sim.audio()
        choose(sim, "volume")
        sim.run(500)
        peaks.append(heard(sim).max())
    assert all(1.4 < ratio < 2 for ratio in np.divide(peaks[1:], peaks[:-1]))
    assert sim.gaps == 0


def test_hard_knocks_in_every_frame_never_overflow(start):
    sim = start(saved(volume=5))
    probe.knock_in_every_frame(sim, 40000, over=tunes.TONE)
    sim.run(1000)
    samples = heard(sim)
    assert np.abs(np.diff(samples)).max() < samples.max() > 8000


def test_the_loudest_tick_leaves_room_for_the_melody(start):
    sim = start(saved(volume=5))
    ticks = [probe.loudest_tick(sim, floor) for floor in (floors.STONE, floors.METAL)]
    sim.exec("from marble.audio.voice import MELODY_SHAPE")
    assert 30000 < sim.eval("MELODY_SHAPE[0]") + max(ticks) <= 32767
