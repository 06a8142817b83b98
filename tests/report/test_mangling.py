"""The game's own CSV and tokens: cut, reordered, wrapped and joined at random.

The result must be the whole truth, or a note that names a place. A trial that is read must be a true one.
"""

import csv
import random
import re
import string
import textwrap
from urllib.parse import quote

import pytest

from marble.lab import columns, routes, token
from marble.lab.trial import Trial
from marblestick.report.learning import by_key
from support.reporting import as_csv, as_xlsx, left_out, results_of, simulated_class

NAMES = ["7", "Lee, Ann", "王小明", "Bo van Dam", '"Al"; Jo', "=1+1"]
MARK = "bbbbb"
ROUNDS = 100


def hand_ins(chance):
    """Return each student's trials. Some gave up, and some were interrupted."""
    design = chance.choice(["learning", "fog", "insight"])
    trials = simulated_class(design, 3, chance.randrange(999), quitting=0.3, trials=8)
    students = list(by_key(trials, lambda trial: trial.run).values())
    for rows, name in zip(students, chance.sample(NAMES, 3), strict=True):
        if chance.random() < 0.3:
            rows.insert(0, Trial(*tuple(rows[0])[:4], 0, 0, 0, 50, 0, "tilt"))
        is_new, mark = chance.random() < 0.6, chance.choice(["", MARK])
        for trial in rows:
            trial.participant = name
            if is_new:
                moves = chance.choices(range(4), k=0 if trial.interrupted else chance.randint(1, 40))
                trial.idle_ms = chance.choice([0, 31_250]) if moves else None
                trial.class_mark, trial.route = mark, routes.of_moves(moves)
    return students


def as_text(chance, rows):
    text = columns.csv_text(rows)
    return text.partition("\n")[2] if chance.random() < 0.3 else text


def as_token(_, rows):
    return token.line(rows[0].participant, [tuple(trial) for trial in rows]) + "\n"


def carried(chance, messages):
    """Return the messages as a chat, a mail, or a form's export."""
    form = [["Time", "Answer"], *(["10:03", message] for message in messages)]
    return chance.choice(
        [
            lambda: chance.choice(["", " ", "\n", "\ufeff", "\nthanks!\n"]).join(map(str.strip, messages)),
            lambda: "".join(f"10:{at:02} Ann {message}\nok\n" for at, message in enumerate(messages)),
            lambda: "On Monday Ann wrote:\n" + textwrap.indent("\n".join(messages), "> "),
            lambda: as_csv(form, chance.choice(",;\t")),
            lambda: as_xlsx(form) if chance.random() < 0.2 else as_csv(form),
        ]
    )()


def check(students, contents, must_be_whole):
    """Return whether anything was left out."""
    truth = {trial for rows in students for trial in rows}
    results = results_of(contents)
    notes = left_out(results)
    assert {tuple(trial)[2:10] for trial in results.trials} <= {tuple(trial)[2:10] for trial in truth}, (
        contents
    )
    if must_be_whole:
        assert (set(results.trials), notes) == (truth, []), contents
    elif (len(results.trials), len({each.run for each in results.trials})) != (len(truth), len(students)):
        assert any(re.match(r"a (line|sheet .* row) \d+", note) for note in notes), contents
    return bool(notes)


@pytest.mark.parametrize("form", [as_text, as_token])
def test_joined_hand_ins_are_read_whole(form):
    chance = random.Random(1)
    for _ in range(ROUNDS):
        students = hand_ins(chance)
        messages = [form(chance, rows) for rows in students]
        if chance.random() < 0.5:
            messages = [f"Hi miss, here: {' '.join(message.split())} thanks" for message in messages]
        check(students, carried(chance, messages), must_be_whole=True)


@pytest.mark.parametrize("form", [as_text, as_token])
def test_a_cut_hand_in_is_named(form):
    chance = random.Random(2)
    named = 0
    for _ in range(ROUNDS):
        students = hand_ins(chance)
        messages = [form(chance, rows).splitlines() for rows in students]
        lines = chance.choice(messages)
        at = chance.randrange(len(lines))
        # What stays of the line is more than a name or a few letters, which nobody could tell from chat.
        least = 8 if form is as_text else 30
        cut = (
            chance.randrange(least, len(lines[at].rstrip(string.ascii_uppercase)) - least)
            if lines[at][3] != ","
            else 0
        )
        lines[at] = lines[at][:cut] if cut and chance.random() < 0.5 else lines[at][cut:]
        named += check(students, carried(chance, ["\n".join(each) + "\n" for each in messages]), False)
    assert named > ROUNDS / 2


@pytest.mark.parametrize("form", [as_text, as_token])
def test_wrapped_rows_are_read_or_named_and_wrapped_tokens_are_read(form):
    chance = random.Random(3)
    for _ in range(ROUNDS):
        students = hand_ins(chance)
        width, soft = chance.randint(12, 80), chance.choice(["\n", "\r\n", "=\n", " ", "-\n"])
        messages = [soft.join(textwrap.wrap(form(chance, rows), width)) + "\n" for rows in students]
        check(students, carried(chance, messages), must_be_whole=form is as_token)


def test_rows_as_sent_under_columns_in_any_order_are_read_or_named():
    chance = random.Random(4)
    named = 0
    for _ in range(ROUNDS):
        students = hand_ins(chance)
        moved, *sent = (list(csv_rows(rows)) for rows in students)
        order = list(range(len(moved[0])))
        for _ in range(chance.choice([1, 1, 9])):
            one, other = chance.sample(range(len(order)), 2)
            order[one], order[other] = order[other], order[one]
        body = [[cells[at] for at in order] for cells in moved[1:]] + sent[0][1:] + sent[1][1:]
        chance.shuffle(body)
        named += check(students, as_csv([[moved[0][at] for at in order], *body]), must_be_whole=False)
    assert named < ROUNDS / 5


def csv_rows(trials):
    return csv.reader(columns.csv_text(trials).splitlines())


def test_a_token_survives_links_pages_letter_case_and_full_width():
    students = hand_ins(random.Random(5))[:1]
    line = as_token(None, students[0])
    wide = "".join(
        chr(ord(letter) + 0xFEE0) if letter.isascii() and letter.isalnum() else letter for letter in line
    )
    for text in (
        line.lower(),
        wide,
        quote("\n".join(textwrap.wrap(line, 40))),
        "<wbr>".join(textwrap.wrap(line, 40)),
    ):
        check(students, text, must_be_whole=True)


def test_any_wrong_letter_in_a_token_is_noticed():
    good = token.encode([tuple(trial) for trial in hand_ins(random.Random(6))[0]])
    for at in range(len(good)):
        results = results_of(f"hello\n{good[:at]}{'X' if good[at] != 'X' else '2'}{good[at + 1 :]}\n{good}")
        (note,) = left_out(results)
        assert re.fullmatch("a line 2: .* hand-in code .*is damaged: ask for it again", note)
        assert results.trials
