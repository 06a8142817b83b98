"""Everything that a teacher has collected: she adds named bytes, and gets trials and notes."""

import io
import zipfile

from marblestick.errors import UserError
from marblestick.files.decoding import decode
from marblestick.report import documents, markup, tables, workbooks
from marblestick.report.notes import Note
from marblestick.report.reading import Found, Reader
from marblestick.text import later

LARGEST_MB = 50

LARGEST = LARGEST_MB * 1_000_000
_MOST_FAULTS_NAMED = 20  # in one table
_OLD_WORKBOOK = b"\xd0\xcf\x11\xe0"
_WORKBOOK_PARTS = {"[Content_Types].xml", "mimetype"}


def is_hidden(path: str) -> bool:
    """Return whether a path inside a folder is hidden, or is the lock of an open spreadsheet."""
    return any(part.startswith((".", "~$", "__MACOSX")) for part in path.split("/"))


def is_own_page(data: bytes) -> bool:
    return markup.SIGNATURE.encode() in data[:1000]


class Collection:
    """`language` decides between Big5 and GBK, unless `encoding` names the encoding of the text files."""

    def __init__(
        self,
        language: str | None = None,
        encoding: str | None = None,
        read_workbook: workbooks.Reader = workbooks.with_openpyxl,
    ) -> None:
        self.found: list[Found] = []
        self.left_out: list[Note] = []
        self.remarks: list[Note] = []
        self._decoding = encoding, language
        self._read_workbook = read_workbook

    def add(self, name: str, data: bytes) -> None:
        """Take a text, a workbook or a zip. Whatever is wrong with it becomes a note."""
        self._room = LARGEST
        self._add(name, data)

    def _add(self, name: str, data: bytes) -> None:
        try:
            if len(data) > LARGEST:
                raise Note(later("it is over {size} MB: split it"), size=LARGEST_MB)
            if data.startswith((b"PK\3\4", _OLD_WORKBOOK)):
                self._add_packed(name, data)
            elif not is_own_page(data):
                self._read([self._text(name, data)])
        except Note as cause:
            self.leave_out(name, cause)

    def leave_out(self, place: object, cause: object) -> None:
        self.left_out.append(Note(later("{place}: {cause}"), place=place, cause=cause))

    def _text(self, name: str, data: bytes) -> tables.Table:
        try:
            text, guessed = decode(data, *self._decoding)
        except UserError as error:
            cause = Note(later("it is not a text file, a workbook or a zip"))
            raise Note("{error}", error=error) if self._decoding[0] else cause from None
        if guessed:
            remark = later("{file} does not state its encoding and was read as {encoding}: check the names")
            self.remarks.append(Note(remark, file=name, encoding=guessed))
        return tables.of_text(name, documents.without_escapes(text))

    def _add_packed(self, name: str, data: bytes) -> None:
        try:
            if not data.startswith(_OLD_WORKBOOK):
                archive = zipfile.ZipFile(io.BytesIO(data))
                if documents.WORD_TEXT in archive.namelist():
                    [(_, xml)] = self._unpack(archive, [archive.getinfo(documents.WORD_TEXT)])
                    return self._read([tables.of_text(name, documents.of_word(xml))])
                if _WORKBOOK_PARTS.isdisjoint(archive.namelist()):
                    return self._add_folder(name, archive)
                workbooks.check_size(archive)
            self._read(list(tables.of_sheets(name, self._read_workbook(data))))
        except Note:
            raise
        except Exception:  # The libraries raise errors of every kind, and all mean the same to a teacher.
            text = later(
                'it is damaged, has a password or is of another kind: save it as xlsx or "CSV UTF-8"'
            )
            raise Note(text) from None

    def _add_folder(self, name: str, archive: zipfile.ZipFile) -> None:
        members = [each for each in archive.infolist() if not (each.is_dir() or is_hidden(each.filename))]
        if not members:
            raise Note(later("it holds no Lab trials"))
        for path, data in sorted(self._unpack(archive, members)):
            self._add(f"{name}/{path}", data)

    def _unpack(self, archive: zipfile.ZipFile, members: list[zipfile.ZipInfo]) -> list[tuple[str, bytes]]:
        """Zips within a zip share its limit."""
        self._room -= sum(each.file_size for each in members)
        if self._room < 0:
            raise Note(later("it is over {size} MB when unpacked: split it"), size=LARGEST_MB)
        return [(each.filename, archive.read(each)) for each in members]

    def _read(self, file: list[tables.Table]) -> None:
        readers = [Reader(table) for table in file]
        if not any(reader.found or reader.faults or reader.has_header for reader in readers):
            raise Note(later("it holds no Lab trials"))
        for reader in readers:
            self.found += reader.found
            for line, cause in reader.faults[:_MOST_FAULTS_NAMED]:
                self.leave_out(reader.table.where(line), cause)
            if more := reader.faults[_MOST_FAULTS_NAMED:]:
                cause = Note(later("rows with faults from here on: {count}"), count=len(more))
                self.leave_out(reader.table.where(more[0][0]), cause)
            if lines := reader.other_lines:
                remark = later("{place} is not a trial (such rows in all: {count})")
                self.remarks.append(Note(remark, place=reader.table.where(min(lines)), count=len(lines)))
