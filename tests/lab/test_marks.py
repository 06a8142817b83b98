import pytest

from marble.lab import marks


def test_marks_differ_and_read_back_however_they_are_typed():
    made = {marks.new() for _ in range(50)}
    assert len(made) > 45
    assert all(marks.read(f" {mark.upper()}\u200b") == mark for mark in made)
    assert marks.read("") == ""


@pytest.mark.parametrize("mark", ["bbbbb", "cdfgq", "zxwvm"])
def test_a_slip_in_typing_never_gives_another_classs_mark(mark):
    assert marks.read(mark) == mark
    slips = {mark[:at] + letter + mark[at + 1 :] for at in range(5) for letter in "bcdfghjkmnpqrstvwxzo1"}
    slips |= {mark[:at] + mark[at + 1] + mark[at] + mark[at + 2 :] for at in range(4)}
    for slip in (slips | {mark[:4], mark[:3], mark + "b"}) - {mark}:
        with pytest.raises(ValueError, match="wrong letter"):
            marks.read(slip)
