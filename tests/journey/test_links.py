"""Links to levels: their size, and what comes of those that are cut, changed or made up."""

import base64
import random
import struct

import pytest

from marble.rules import ghost
from marble.rules.physics import PIXEL, STEP_MS
from marblestick.journey import worlds
from marblestick.journey.rules import board, links
from marblestick.journey.rules.bits import bits_of, bytes_of
from marblestick.journey.rules.design import Design, Mistake
from marblestick.journey.rules.style import tidied
from marblestick.journey.survey import ready_run
from support.levels import cell, cluttered, drawn, level_of

PLAIN = Design(
    "\u8ff7\u5bae <img>", drawn({cell(3, 3): "O", cell(5, 1): "B"}).splitlines(), "coast", "own", 4200
)
QR_CODE_BYTES = 2953


def rolled(design, seconds, chance):
    """Return the track of a ball that is thrown about."""
    run, track = ready_run(level_of("\n".join(design.rows))), ghost.Track()
    for step in range(seconds * 1000 // STEP_MS):
        if not step % 40:
            lean = chance.randint(-900, 900), chance.randint(-900, 900)
        run.step(*lean)
        track.record(step * STEP_MS, run.ball.x, run.ball.y)
    track.finish(seconds * 1000, run.ball.x, run.ball.y)
    return track


def outcome(text):
    try:
        design, file = links.read(text)
    except Mistake as mistake:
        return mistake.kind
    return design.data(), file


@pytest.fixture(scope="module")
def link():
    return links.make(PLAIN, rolled(PLAIN, 3, random.Random(1)).encode())


def test_a_link_that_this_release_made_always_opens():
    design, file = links.read(
        "AEsGAqLBAePfb6nb..uAP..pFD73wvyv5H8v8D0AAAAAAAAAAyAAAAAAAAAAAAAA"
        "ACgAAAAAAAAAAAAAAAAAAAAAAAAAAA8.xsT7H3fsfb8A"
    )
    assert design.data() == PLAIN.data() and struct.unpack("<BxHI4H", file) == (1, 6, 56, 152, 152, 168, 160)


@pytest.mark.parametrize("seconds", [30, 45, 200])
def test_one_crowded_screen_with_a_wild_ghost_takes_under_1900_characters(seconds):
    design = Design("\U00020bb7" * 50, tidied(cluttered(random.Random(5), "OC/:BM", 88, 100).splitlines()))
    assert len(links.make(design, rolled(PLAIN, seconds, random.Random(seconds)).encode())) < 1900


def test_a_ghost_keeps_its_time_and_stays_within_half_a_pixel_of_its_track():
    design = worlds.WORLDS[1].drawings()[4].design
    made, opened = rolled(design, 20, random.Random(2)), ghost.Track()
    opened.decode(links.read(links.make(design, made.encode()))[1])
    assert opened.time_ms == made.time_ms
    for time_ms in range(0, made.time_ms, 6 * STEP_MS):
        made.seek(time_ms)
        opened.seek(time_ms)
        assert max(abs(made.x - opened.x), abs(made.y - opened.y)) <= PIXEL // 2


def test_the_fullest_board_fits_a_qr_code_with_its_address():
    rows = ["|" * 79] + ["|" + ("G$" if y % 2 else "$Y") * 38 + "G|" for y in range(1, 28)] + ["|" * 79]
    walled = [row.replace("$", "3") for row in rows]  # Of the rarer symbols, a level has only a few.
    assert len(links.make(Design("\U00020bb7" * 50, walled))) < QR_CODE_BYTES - 200


def test_a_link_is_cut_wherever_it_ends_early_and_whole_whatever_follows_it(link):
    assert {outcome(link[:length]) for length in range(len(link))} == {"link_cut"}
    assert link[-1].isalpha() and "_" not in link
    assert outcome(link + ").") == outcome(link + "abc") == outcome(link) != "link_changed"
    assert outcome(link + "A" * links.LONGEST) == "link_too_large"


def test_a_link_that_is_changed_at_random_never_opens(link):
    chance = random.Random(7)
    for _ in range(1000):
        at = chance.randrange(len(link) - 2)
        changed = link[:at] + chance.choice(["", *"Az09-_%= \u8ff7", "Ab"]) + link[at + chance.randrange(3) :]
        assert outcome(changed) in ("link_changed", "link_cut") or changed.startswith(link)


def test_a_made_up_link_with_a_right_check_is_refused_or_is_a_level_that_can_be_played(link):
    chance, kinds = random.Random(8), set()
    whole = base64.b64decode(link, b"-.")[6:]
    for _ in range(400):
        body = bytearray(whole)
        for _ in range(chance.randint(1, 3)):
            body[chance.randrange(chance.choice([4, len(body)]))] ^= 1 << chance.randrange(8)
        found = outcome(links.sealed(bytes(body)))
        kinds.add(found if isinstance(found, str) else "opened")
        if not isinstance(found, str):
            assert not board.checked(found[0]["rows"]).mistakes
    assert kinds >= {"opened", "link_changed", "link_later"}


@pytest.mark.parametrize(
    ("numbers", "kind"),
    [
        ([10_000, 10_000], "link_too_large"),
        ([0, 100_000, 0, 0, 0, 0], "link_changed"),
        ([13, 7, 0, 0, 0, 1, ord("\n")], "link_changed"),
        ([13, 7, 0, 0, 0, 0] + [0] * 326, "link_changed"),  # no start, and no goal
    ],
)
def test_a_link_that_claims_the_impossible_is_refused(numbers, kind):
    assert outcome(links.sealed(b"\1" + bytes_of(bits_of(numbers)))) == kind
