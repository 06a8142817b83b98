"""An owner's mazes, which no update replaces unless asked."""

import json

import pytest

from marblestick import paths, staging
from marblestick.stick import own_mazes
from marblestick.stick.contents import carried_out
from marblestick.stick.device.plan import MAZES, RECORD, UNSTAMPED, Plan, digest
from marblestick.stick.game import Game
from support.fake_stick import FakeStick
from support.library import library_source


def flashed(source):
    return staging.modules({staging.LIBRARY: source})[MAZES]


@pytest.fixture(scope="module")
def stock():
    return own_mazes.stock_library()


@pytest.fixture
def sit_at(monkeypatch, tmp_path, game, stock):
    """Return a function that moves to the computer with some name. Each starts with the stock library."""

    def sit_at(name):
        library = tmp_path / f"{name}.py"
        if not library.exists():
            library.write_bytes(stock)
        monkeypatch.setenv("MARBLESTICK_DATA", str(tmp_path / name))
        monkeypatch.setattr(paths, "own_library", lambda: library)
        monkeypatch.setattr(staging, "stage", lambda: game | {staging.LIBRARY: library.read_bytes()})
        return library

    monkeypatch.setattr(own_mazes, "stock_library", lambda: stock)
    return sit_at


def test_the_stock_library_is_no_request_with_either_line_end(stock):
    assert own_mazes.request_for(stock) is own_mazes.request_for(stock.replace(b"\n", b"\r\n")) is None
    assert own_mazes.request_for(stock + b"# edited\n")


def test_mazes_change_only_when_someone_asks(plug, command, installed, sit_at, stock):
    stick = plug(FakeStick.running(installed))

    def flash(*options):
        command("flash", *options)
        return stick.files()[MAZES]

    def make_mazes(library, source):
        (given := library.with_name("given.py")).write_bytes(source)
        command("mazes", "--from", given)
        return flashed(library.read_bytes())

    first = make_mazes(sit_at("home"), library_source([1]))
    assert flash() == first

    library = sit_at("school")
    assert flash() == first and "keeps its own mazes" in command.output.out
    stick.hold_power_button()
    assert flash() == first and "Installed" in command.output.out
    second = make_mazes(library, library_source([2]))
    assert flash() == second and "keeps" not in command.output.out

    library = sit_at("home")
    assert flash() == second
    assert flash("--mazes", "stock") == flashed(stock) == flash()
    assert flash("--mazes", "mine") == first
    assert make_mazes(library, stock) == flashed(stock) == flash()


@pytest.mark.parametrize(
    ("record_format", "path"), [(1, MAZES), (2, MAZES), (2, staging.LIBRARY), (None, staging.LIBRARY)]
)
def test_a_library_of_an_earlier_release_or_copied_by_hand_stays(game, stock, record_format, path):
    files = {"marble/game.mpy": b"old", path: b"mine"}
    if record_format:
        listed = [["marble/game.mpy", digest(b"old")], [MAZES, digest(b"mine")]]
        record = {"format": record_format, "image": None, "supersedes": None, "files": listed}
        files[RECORD] = json.dumps(record).encode()
    assert follow(Game.of(game | {staging.LIBRARY: stock}), files)[path] == b"mine"


def follow(game, files, stamp=None, moves=None):
    plan = Plan(game.offer(), files, lambda path: [files[path]], stamp)
    plan.moves = plan.moves[:moves]
    return carried_out(plan, files, game.files)


def test_a_request_that_lost_its_power_is_met_next_time(game):
    old = follow(Game(game | {staging.LIBRARY: b"COUNT = 1"}), {})
    new = Game(game | {staging.LIBRARY: b"COUNT = 2"}, request="new")
    for moves in range(3):
        assert follow(new, follow(new, old, moves=moves))[MAZES] == flashed(b"COUNT = 2")


def test_a_frozen_game_never_costs_the_owner_their_mazes(game, stock):
    mine, other = Game(game | {staging.LIBRARY: b"COUNT = 1"}), Game(game | {staging.LIBRARY: stock})
    beside_frozen = follow(mine, {}, mine.offer()["stamp"])
    assert "marble/game.mpy" not in beside_frozen
    for stamp in mine.offer()["stamp"], other.offer()["stamp"]:
        files = follow(other, beside_frozen, stamp)
        assert files[MAZES] == mine.files[MAZES] and json.loads(files[RECORD])["supersedes"] == stamp
    files = follow(Game(other.sources, prefers_frozen=True), files, UNSTAMPED)
    assert files.keys() == {"main.py", RECORD, f"set-aside/1/{MAZES}"}
