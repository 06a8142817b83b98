import pytest

from marblestick.errors import UserError
from marblestick.files import output


@pytest.fixture
def path(tmp_path):
    return tmp_path / "new folder" / "out.txt"


def test_a_command_replaces_its_own_output_and_keeps_it_private(path):
    output.write("show", path, b"first")
    path.chmod(0o600)
    output.write("show", path, b"second")
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (b"second", 0o600)


def test_what_another_command_wrote_or_the_user_changed_stays(path):
    output.write("generate", path, b"first")
    with pytest.raises(UserError, match="not as `marblestick show` left it"):
        output.write("show", path, b"second")
    path.write_bytes(b"first, with notes")
    with pytest.raises(UserError, match="delete the file first"):
        output.write("generate", path, b"second")
    assert path.read_bytes() == b"first, with notes"


def test_an_input_stays_under_any_name(path):
    output.write("show", path, b"first")
    link = path.with_name("link.txt")
    link.symlink_to(path)
    with pytest.raises(UserError, match="also read by this command"):
        output.write("show", path, b"second", [link])
    assert path.read_bytes() == b"first"


@pytest.mark.parametrize("old", [b"", b"new"])
def test_a_file_with_nothing_to_lose_is_taken(tmp_path, old):
    (tmp_path / "out").write_bytes(old)
    output.write("show", tmp_path / "out", b"new")
    assert (tmp_path / "out").read_bytes() == b"new"


def test_a_new_file_never_replaces_one(path):
    written = [output.write_new(path, bytes([number])) for number in range(3)]
    assert [(one.name, one.read_bytes()[0]) for one in written] == [
        ("out.txt", 0),
        ("out-2.txt", 1),
        ("out-3.txt", 2),
    ]


def test_a_closing_slash_means_a_folder(tmp_path):
    assert output.is_folder(f"{tmp_path}/12.05/")
    assert output.is_folder(str(tmp_path))
    assert not output.is_folder(f"{tmp_path}/12.05")
    with pytest.raises(UserError, match="is a folder"):
        output.file_path(f"{tmp_path}/12.05/")
