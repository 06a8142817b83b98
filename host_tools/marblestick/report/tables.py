"""Files and folders as tables of numbered rows, whichever program saved them."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, CellError

from marble.lab.columns import COLUMNS
from marblestick.errors import UserError

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods")
LARGEST_MB = 50
LARGEST_SHEET_CELLS = 20_000_000
# The comma is last because it also turns up in rows that something else separates.
SEPARATORS = "\t;|,"

_WORKBOOK_STARTS = (b"PK\3\4", b"\xd0\xcf\x11\xe0")
_LONGEST_TITLE_LINES = 100
# What mail and chat put before a line: ">", "[10:03, 4.1.2027] Ann: " or "4/1/27, 10:03 - Ann: ".
_QUOTING = re.compile(
    r"^(?:> ?)+|^(?:\[[^]\n]{4,40}\]|[\d./-]{6,10},? \d\d?:\d\d\D{0,5} -)[^:,;\n]{1,40}: ", re.MULTILINE
)
_SAVE_AGAIN = 'save it from the spreadsheet as xlsx or as "CSV UTF-8"'

Cells = Sequence[object]


class Table(NamedTuple):
    """A CSV file or one sheet of a workbook, which has no `separator`."""

    name: str
    separator: str
    rows: Iterable[tuple[int, Cells]]

    def where(self, number: int) -> str:
        return f"{self.name} {'line' if self.separator else 'row'} {number}"


def files_in(folder: Path) -> list[Path]:
    """All files below `folder`, except the hidden ones and the locks of open spreadsheets."""
    return [
        path
        for path in sorted(folder.rglob("*"))
        if path.is_file() and not any(part.startswith((".", "~$")) for part in path.relative_to(folder).parts)
    ]


def tables_in(path: Path) -> list[Table]:
    if path.stat().st_size > LARGEST_MB * 1_000_000:
        raise UserError(f"{path} is over {LARGEST_MB} MB: split it into smaller files")
    data = path.read_bytes()
    if data.startswith(_WORKBOOK_STARTS):
        return _sheets(path, data)
    lines = io.StringIO(unquoted(_decoded(path, data)), newline=None).readlines()
    header = _header_line(lines)
    separator = next((mark for mark in SEPARATORS if mark in header), ",")
    return [Table(str(path), separator, _csv_rows(path, lines, separator, f"{separator} " in header))]


def is_header(names: Iterable[str]) -> bool:
    """A teacher's own summary may share a few of the names, and a damaged header may lack a few."""
    return len(set(COLUMNS).difference(names)) <= 3


def unquoted(text: str) -> str:
    """The lines as they were before mail or chat passed them on."""
    return _QUOTING.sub("", text)


def _header_line(lines: list[str]) -> str:
    """Without its quoted parts, so that only real separators are left."""
    for line in lines[:_LONGEST_TITLE_LINES]:
        if is_header(re.findall(r"\w+", line.lower())):
            return re.sub(r'"[^"]*"', "", line)
    return ""


def _decoded(path: Path, data: bytes) -> str:
    encoding = "utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = len(data[: error.start + 1].splitlines())
        raise UserError(
            f"{path} line {line}: the encoding is not UTF-8, and a guess could garble names: {_SAVE_AGAIN}"
        ) from None
    if "\0" in text:
        raise UserError(f"{path} is neither UTF-8 text nor a workbook: {_SAVE_AGAIN}")
    # Files that were joined end to end have a byte order mark at each seam.
    return text.replace("\ufeff", "")


def _csv_rows(path: Path, lines: list[str], separator: str, spaced: bool) -> Iterator[tuple[int, Cells]]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=spaced)
    done = 0
    try:
        for cells in reader:
            if reader.line_num > done + 1:
                # A stray quote would swallow the lines after it. Strict reading tells it from a long cell.
                next(csv.reader(lines[done : reader.line_num], reader.dialect, strict=True))
            if any(cells):
                yield done + 1, cells
            done = reader.line_num
    except csv.Error:
        raise UserError(f'{path} line {done + 1}: a " opens a cell and none closes it: remove it') from None


def _sheets(path: Path, data: bytes) -> list[Table]:
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = {
            f'{path} sheet "{title}"': workbook.get_sheet_by_name(title, load_merged_cells=False)
            for title in workbook.sheet_names
        }
    except CalamineError:
        raise UserError(
            f"{path} is damaged, has a password or is not a workbook: {_SAVE_AGAIN}, with no password"
        ) from None
    return [Table(name, "", _sheet_rows(name, sheet)) for name, sheet in sheets.items()]


def _sheet_rows(name: str, sheet: CalamineSheet) -> Iterator[tuple[int, Cells]]:
    if sheet.width * sheet.height > LARGEST_SHEET_CELLS:
        raise UserError(
            f"{name} spans over {LARGEST_SHEET_CELLS:,} cells: delete what lies far outside the trials"
        )
    first = sheet.start[0] + 1 if sheet.start else 1
    rows: Sequence[Cells] = sheet.to_python(preserve_errors=True)
    for number, row in enumerate(rows, first):
        if row.count("") < len(row):
            yield number, [cell.value if type(cell) is CellError else cell for cell in row]
