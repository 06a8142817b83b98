import pytest

from marblestick.errors import UserError
from marblestick.files.decoding import decode

TRADITIONAL = "座號,姓名\n1,學生甲\n2,學生乙\n3,學生丙\n"
SIMPLIFIED = "座号,姓名\n1,学生甲\n2,学生乙\n3,学生丙\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("language", [None, "zh-Hant", "zh-Hans"])
def test_unicode_is_no_guess(encoding, language):
    assert decode(TRADITIONAL.encode(encoding), language=language) == (TRADITIONAL, None)


@pytest.mark.parametrize(
    ("text", "encoding"), [(TRADITIONAL, "cp950"), (SIMPLIFIED, "gb18030"), ("Größe,café\n", "cp1252")]
)
def test_what_excel_saves_is_read_and_the_guess_is_named(text, encoding):
    assert decode(text.encode(encoding)) == (text, encoding)


@pytest.mark.parametrize(("language", "encoding"), [("zh-Hant", "cp950"), ("zh-Hans", "gb18030")])
@pytest.mark.parametrize("name", ["甲", "小明", "王大同"])
def test_the_language_decides_for_a_single_name(language, encoding, name):
    text = f"run,participant\nrun-1,{name}\n"
    assert decode(text.encode(encoding), language=language) == (text, encoding)


@pytest.mark.parametrize("language", [None, "zh-Hant", "zh-Hans"])
@pytest.mark.parametrize("name", ["Renée", "Müller", "Zoë", "Élodie", "Größe"])
def test_a_western_name_is_not_taken_for_chinese(language, name):
    text = f"run,participant\nrun-1,{name}\n"
    assert decode(text.encode("cp1252"), language=language) == (text, "cp1252")


def test_a_name_far_into_a_file_counts():
    text = "1,2,3\n" * 100_000 + "小明\n"
    assert decode(text.encode()) == (text, None)


def test_joined_files_lose_every_byte_order_mark():
    assert decode(2 * "a,b\n".encode("utf-8-sig")).text == "a,b\na,b\n"


def test_the_users_choice_wins():
    assert decode("迷路".encode("shift-jis"), "shift-jis") == ("迷路", None)


@pytest.mark.parametrize(
    ("data", "encoding", "message"),
    [
        (b"\x89PNG\r\n\x1a\n" + bytes(99), None, "not a text file"),
        (b"a", "big6", "no encoding 'big6'"),
        (b"\xff", "utf-8", "not utf-8 text"),
    ],
)
def test_a_refusal_names_the_cause(data, encoding, message):
    with pytest.raises(UserError, match=message):
        decode(data, encoding)
