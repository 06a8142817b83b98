"""Workbooks. The command reads them with calamine, and a browser, which lacks it, with openpyxl.

A reader gives each sheet's title and rows, from row 1 and column A, with "" in an empty cell.
"""

import io
import re
import warnings
from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from zipfile import ZipFile

from marble.lab.columns import COLUMNS
from marblestick.report.notes import Note
from marblestick.text import later

LARGEST_SHEET_CELLS = 20_000_000
LARGEST_UNPACKED_MB = 500
_EMPTY_CELLS = 2_000_000  # in a sheet that has next to nothing in it
_START_BYTES = 1000  # of a sheet's XML, with its first tag

Sheets = Iterator[tuple[str, Sequence[Sequence[object]]]]
Reader = Callable[[bytes], Sheets]


def with_calamine(data: bytes) -> Sheets:
    from python_calamine import CalamineWorkbook, CellError

    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    for title in workbook.sheet_names:
        sheet = workbook.get_sheet_by_name(title, load_merged_cells=False)
        _check_span(sheet.total_height * sheet.total_width, LARGEST_SHEET_CELLS)
        rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        filled = (row if row.count("") < len(row) else [] for row in rows)
        yield title, [[cell.value if type(cell) is CellError else cell for cell in row] for row in filled]


def with_openpyxl(data: bytes) -> Sheets:
    import openpyxl

    with warnings.catch_warnings(action="ignore"):  # they are about styles
        for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
            sheet.reset_dimensions()  # some programs state them wrongly
            rows = [["" if cell is None else cell for cell in row] for row in sheet.values]
            width = max(map(len, rows), default=0)
            yield sheet.title, [row + [""] * (width - len(row)) for row in rows]


def check_size(workbook: ZipFile) -> None:
    """Refuse a workbook whose cells lie too far apart, before a reader fills the space between them.

    It is an estimate from a quick search, and no value is taken from it. With expat, a report of
    100,000 rows takes 5.7 s instead of 4.3 s. Even a handler that does nothing needs 1 s for them.
    """
    if sum(part.file_size for part in workbook.infolist()) > LARGEST_UNPACKED_MB * 1_000_000:
        raise Note(later("it is over {size} MB when unpacked: split it"), size=LARGEST_UNPACKED_MB)
    for name in workbook.namelist():
        if re.fullmatch(r"xl/worksheets/[^/]*\.xml", name):
            _check_xlsx(_with_one_kind_of_quote(workbook.read(name)))
        elif name == "content.xml":
            for sheet in _with_one_kind_of_quote(workbook.read(name)).split(b"<table:table "):
                _check_ods(sheet)


def _with_one_kind_of_quote(xml: bytes) -> bytes:
    return xml.replace(b"'", b'"')


def _check_xlsx(sheet: bytes) -> None:
    if prefixed := re.search(rb"<(\w+:)worksheet", sheet[:_START_BYTES]):  # as some libraries write it
        sheet = sheet.replace(b"<" + prefixed[1], b"<")
    sheet = re.sub(rb"<c [^>]*/>", b"", sheet)  # a cell that has only a format takes no room
    columns = set(re.findall(rb' r="([A-Z]{1,3})\d', sheet))
    width = max(
        (reduce(lambda n, letter: 26 * n + letter - ord("@"), each, 0) for each in columns), default=0
    )
    if last := re.search(rb'r="[A-Z]+(\d+)', sheet[sheet.rfind(b"<c ") :]):
        _check_span(width * int(last[1]), used=sheet.count(b"<c "))


def _check_ods(sheet: bytes) -> None:
    """Count the empty rows and cells before the last filled cell. The file gives each run as a number."""
    sheet = sheet[: sheet.rfind(b"<text:p") + 1]
    height = sheet.count(b"<table:table-row") + sum(map(int, re.findall(rb'rows-repeated="(\d+)', sheet)))
    gaps = re.findall(rb'columns-repeated="(\d+)"[^>]*/><table:table-cell [^>]*value-type', sheet)
    _check_span(height * max(map(int, gaps), default=len(COLUMNS)), used=sheet.count(b"<text:p"))


def _check_span(span: int, used: int) -> None:
    if span > min(LARGEST_SHEET_CELLS, _EMPTY_CELLS + 100 * used):
        raise Note(later("a sheet spans too many cells: delete what lies far outside the trials"))
