"""The door to workbooks. The command reads them with calamine, and a browser, which lacks it, with openpyxl.

A reader gives each sheet's title and rows, from row 1 and column A, with "" in an empty cell.
"""

import io
import re
import warnings
from collections.abc import Callable, Iterator, Sequence
from zipfile import ZipFile

from marblestick.report.notes import Note
from marblestick.text import later

LARGEST_SHEET_CELLS = 20_000_000
LARGEST_UNPACKED_MB = 500
_EMPTY_CELLS = 2_000_000  # in a sheet that has next to nothing in it

Sheets = Iterator[tuple[str, Sequence[Sequence[object]]]]
Reader = Callable[[bytes], Sheets]


def with_calamine(data: bytes) -> Sheets:
    from python_calamine import CalamineWorkbook, CellError

    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    for title in workbook.sheet_names:
        sheet = workbook.get_sheet_by_name(title, load_merged_cells=False)
        _check_span(sheet.total_height * sheet.total_width, LARGEST_SHEET_CELLS)
        rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        yield title, [[cell.value if type(cell) is CellError else cell for cell in row] for row in rows]


def with_openpyxl(data: bytes) -> Sheets:
    import openpyxl

    with warnings.catch_warnings(action="ignore"):  # they are about styles
        for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
            sheet.reset_dimensions()  # some programs state them wrongly
            rows = [["" if cell is None else cell for cell in row] for row in sheet.values]
            width = max(map(len, rows), default=0)
            yield sheet.title, [row + [""] * (width - len(row)) for row in rows]


def check_size(workbook: ZipFile) -> None:
    """Refuse from the cells' addresses, since a reader fills the whole space between them first."""
    if sum(part.file_size for part in workbook.infolist()) > LARGEST_UNPACKED_MB * 1_000_000:
        raise Note(later("it is over {size} MB when unpacked: split it"), size=LARGEST_UNPACKED_MB)
    for name in workbook.namelist():
        if re.fullmatch(r"xl/worksheets/[^/]*\.xml", name):
            # A cell that has only a format closes itself, and takes no room.
            sheet = re.sub(rb"<c [^>]*/>", b"", workbook.read(name))
            columns = {found.decode() for found in set(re.findall(rb' r="([A-Z]{1,3})\d', sheet))}
            last = re.search(rb'r="[A-Z]+(\d+)', sheet[max(0, sheet.rfind(b"<c ")) :])
            width = max(map(_column_number, columns), default=0)
            _check_span(width * int(last[1]) if last else 0, used=sheet.count(b"<c "))


def _column_number(letters: str) -> int:
    return sum(26**place * (ord(letter) - ord("@")) for place, letter in enumerate(reversed(letters)))


def _check_span(span: int, used: int) -> None:
    if span > min(LARGEST_SHEET_CELLS, _EMPTY_CELLS + 100 * used):
        raise Note(later("a sheet spans too many cells: delete what lies far outside the trials"))
