"""Everything that a teacher has collected: she adds named bytes, and gets trials and notes.

Zips, mail, workbooks and documents are opened into pieces of text or table, which one reader then looks at.
"""

import io
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from marblestick.errors import UserError
from marblestick.files.decoding import decode
from marblestick.report import documents, mail, markup, tables, workbooks
from marblestick.report.notes import Damaged, Note
from marblestick.report.reading import Found, Reader
from marblestick.text import later

LARGEST_MB = 50

LARGEST = LARGEST_MB * 1_000_000
_MOST_FAULTS_NAMED = 20  # in one table
_OLD_WORKBOOK = b"\xd0\xcf\x11\xe0"
_WORKBOOK_PARTS = {"[Content_Types].xml", "mimetype"}
_NAME_IS_UTF8 = 0x800  # a flag of a zip's member
_NO_TRIALS = later("it holds no Lab trials")
_DAMAGED = later('it is damaged, has a password or is of another kind: save it as xlsx or "CSV UTF-8"')
_SPOILT = later("it is damaged or has a password: ask for it again")
_TOO_LARGE = later("it is over {size} MB when unpacked: split it")


def is_hidden(path: str) -> bool:
    """Return whether a path inside a folder is hidden, or is the lock of an open spreadsheet."""
    return any(part.startswith((".", "~$", "__MACOSX")) and part.strip(".") for part in path.split("/"))


def is_own_page(data: bytes) -> bool:
    return markup.SIGNATURE.encode() in data[:1000]


class Collection:
    """The trials `found`, and notes. Without an `encoding`, `language` decides between Big5 and GBK."""

    def __init__(
        self,
        language: str | None = None,
        encoding: str | None = None,
        read_workbook: workbooks.Reader = workbooks.with_openpyxl,
    ) -> None:
        self.found: list[Found] = []
        self.left_out: list[Note] = []
        self.remarks: list[Note] = []
        self._language = language
        self._encoding = encoding
        self._read_workbook = read_workbook
        self._room = LARGEST  # for unpacking; zips within a file share it
        self._pieces_read = 0  # those that had a trial, a header or a fault

    def add(self, name: str, data: bytes) -> None:
        """Take a file of any kind. Whatever is wrong with it becomes a note."""
        self._room = LARGEST
        with self._piece(name):
            if len(data) > LARGEST:
                raise Note(later("it is over {size} MB: split it"), size=LARGEST_MB)
            self._open(name, data)

    def leave_out(self, place: object, cause: object) -> None:
        self.left_out.append((cause if isinstance(cause, Note) else Note("{cause}", cause=cause)).at(place))

    @contextmanager
    def _piece(self, name: str, *, may_be_empty: bool = False, quiet: bool = False) -> Iterator[None]:
        """Name the piece if the block fails or finds nothing in it. Either costs only this piece."""
        before = self._pieces_read, len(self.left_out)
        try:
            yield
            if not may_be_empty and (self._pieces_read, len(self.left_out)) == before:
                raise Note(_NO_TRIALS)
        except Exception as error:  # The libraries raise errors of every kind, and all mean the same here.
            if not quiet:
                self.leave_out(name, error if isinstance(error, Note) else Note(_DAMAGED))

    def _open(self, name: str, data: bytes, stated: str | None = None, is_page: bool = False) -> None:
        if data.startswith(b"PK\3\4"):
            self._open_zip(name, data)
        elif data.startswith(_OLD_WORKBOOK):
            self._read(tables.of_sheets(name, self._read_workbook(data)))
        elif is_own_page(data):
            self._pieces_read += 1
        elif mail.is_one(data):
            self._open_mail(name, data)
        elif (text := self._text(name, data, stated)) and (is_page or documents.is_page(text)):
            self._read(tables.of_document(name, documents.of_page(text)))
        else:
            self._read([tables.of_text(name, documents.without_escapes(text))])
            if mail.is_within(text):
                raise Note(later("a mail inside it cannot be opened: save that mail as a file of its own"))

    def _text(self, name: str, data: bytes, stated: str | None) -> str:
        if stated:
            with suppress(UserError):  # a mail may state it wrongly
                return decode(data, stated).text
        try:
            text, guessed = decode(data, self._encoding, self._language)
        except UserError as error:
            if self._encoding:
                raise Note("{error}", error=error) from None
            raise Note(later("it is not a text file, a workbook or a zip")) from None
        if guessed:
            remark = later("{file} does not state its encoding and was read as {encoding}: check the names")
            self.remarks.append(Note(remark, file=name, encoding=guessed))
        return text

    def _open_mail(self, name: str, data: bytes) -> None:
        messages = mail.messages(data)
        for number, message in enumerate(messages, 1):
            place = f"{name}/{number}" if messages[1:] else name
            with self._piece(place):
                for forms in mail.parts(message):
                    self._open_part(place, forms)

    def _open_part(self, message: str, forms: list[mail.Part]) -> None:
        """Read the first form of a mail's part that has trials. Later forms add only further students."""
        found = len(self.found)
        for part in forms:
            place = f"{message}/{part.name}" if part.name else message
            if runs := {each.trial.run for each in self.found[found:]}:
                other = Collection(self._language, part.encoding or self._encoding, self._read_workbook)
                other.add(place, part.data)
                self.found += [each for each in other.found if each.trial.run not in runs]
                continue
            with self._piece(place, may_be_empty=not part.name):
                self._open(place, part.data, part.encoding, part.is_page)
                if part.is_damaged:
                    raise Note(_SPOILT)

    def _open_zip(self, name: str, data: bytes) -> None:
        archive = zipfile.ZipFile(io.BytesIO(data))
        paths = archive.namelist()
        parts = [path for path in paths if documents.WORD_PARTS.fullmatch(path)]
        if "mimetype" in paths and self._unpack(archive, "mimetype") == documents.WRITER_KIND:
            parts = ["content.xml"]
        if parts:
            document = documents.of_xml([self._unpack(archive, each) for each in parts])
            self._read(tables.of_document(name, document))
            for path in filter(documents.WORD_INSERTS.fullmatch, paths):
                with self._piece(f"{name}/{path}", may_be_empty=True):
                    self._open(f"{name}/{path}", self._unpack(archive, path))
        elif _WORKBOOK_PARTS.isdisjoint(paths):
            self._open_folder(name, archive)
        else:
            workbooks.check_size(archive)
            self._read(tables.of_sheets(name, self._read_workbook(data)))

    def _open_folder(self, name: str, archive: zipfile.ZipFile) -> None:
        """Read the small files first, so that photographs cannot use up the room."""
        for member in sorted(archive.infolist(), key=lambda each: (each.file_size // 100_000, each.filename)):
            path = member.filename
            if not member.flag_bits & _NAME_IS_UTF8:  # Windows and macOS write names in their own encodings
                with suppress(UserError, UnicodeError):
                    path = decode(path.encode("cp437"), language=self._language).text
            if not member.is_dir():
                with self._piece(f"{name}/{path}", quiet=is_hidden(path)):
                    self._open(f"{name}/{path}", self._unpack(archive, member))

    def _unpack(self, archive: zipfile.ZipFile, member: zipfile.ZipInfo | str) -> bytes:
        size = (archive.getinfo(member) if isinstance(member, str) else member).file_size
        if size > self._room:
            raise Note(_TOO_LARGE, size=LARGEST_MB)
        self._room -= size
        try:
            with archive.open(member) as file:
                return file.read(size)
        except Exception:  # each way of packing has errors of its own
            raise Note(_SPOILT) from None

    def _read(self, pieces: Iterable[tables.Table]) -> None:
        for reader in map(Reader, pieces):
            self._pieces_read += bool(reader.found or reader.faults or reader.has_header)
            self.found += reader.found
            self._note(reader)

    def _note(self, reader: Reader) -> None:
        """Keep the notes on a table. Every damaged code is named, since each stands for a student."""
        where = reader.table.where
        rows = [(line, cause) for line, cause in reader.faults if not isinstance(cause, Damaged)]
        codes = [(line, cause) for line, cause in reader.faults if isinstance(cause, Damaged)]
        for line, cause in rows[:_MOST_FAULTS_NAMED] + codes:
            self.leave_out(where(line), cause)
        if more := [line for line, _ in rows[_MOST_FAULTS_NAMED:]]:
            cause = Note(later("rows with faults from here on: {count}"), count=len(more))
            self.leave_out(where(more[0]), cause)
        if lost := reader.lost_routes:
            remark = later("{place}: the route is damaged, but the trial counts (such rows in all: {count})")
            self.remarks.append(Note(remark, place=where(lost[0]), count=len(lost)))
        if lines := reader.other_lines:
            remark = later("{place} is not a trial (such rows in all: {count})")
            self.remarks.append(Note(remark, place=where(min(lines)), count=len(lines)))
