"""A file's bytes as tables of numbered rows, whichever program saved them."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from marble.lab.columns import COLUMNS
from marblestick.report import documents
from marblestick.report.notes import Note
from marblestick.text import later

# The commas are last because they also turn up in rows that something else separates.
SEPARATORS = "\t;|,\uff0c"
# A damaged row or header may lack a few columns. A teacher's own summary has only a few of them.
MOST_OF_A_ROW = len(COLUMNS) - 3

_LONGEST_TITLE_LINES = 100
# What mail and chat put before a line: ">", "[10:03, 4.1.2027] Ann: " or "4/1/27, 10:03 - Ann: ".
_QUOTING = re.compile(
    r"^(?:> ?)+|^(?:\[[^]\n]{4,40}\]|[\d./-]{6,10},? \d\d?:\d\d\D{0,5} -)[^:,;\n]{1,40}: ", re.MULTILINE
)

Cells = Sequence[object]


class Table(NamedTuple):
    """A text, a workbook's sheet, or a document's numbered table. Only a text has a `separator`."""

    file: str
    sheet: str | int
    separator: str
    lines: list[str]  # the text of each row
    rows: Iterable[tuple[int, Cells]]

    def where(self, line: int) -> Note:
        if self.separator:
            return Note(later("{file} line {line}"), file=self.file, line=line)
        if isinstance(self.sheet, int):
            return Note(later("{file} table {table} row {line}"), file=self.file, table=self.sheet, line=line)
        return Note(later('{file} sheet "{sheet}" row {line}'), file=self.file, sheet=self.sheet, line=line)

    def texts(self, row: Cells, line: int) -> list[str]:
        """Return the cells of a row if lines were pasted into one, or else the line that it was cut from."""
        filled = [str(cell) if type(cell) in (str, int, float) else "#N/A" for cell in row if cell != ""]
        whole = self.lines[line - 1]
        for text in filled:
            is_a_line = max(map(text.count, SEPARATORS)) >= len(COLUMNS) - 1
            if "\n" in text or (is_a_line and (not self.separator or f'"{text[:5]}' in whole)):
                return filled
        # A spreadsheet cuts a line at a separator, which the cells then lack.
        mark = "\t" if len(filled) >= MOST_OF_A_ROW else "," if ";" in whole else ";"
        return [whole if self.separator else mark.join(filled)]


def of_text(file: str, text: str) -> Table:
    lines = io.StringIO(unquoted(text), newline=None).readlines()
    top = lines[:_LONGEST_TITLE_LINES] or [""]
    header = next((line for line in top if is_header(re.findall(r"\w+", line.lower()))), top[0])
    header = re.sub(r'"[^"]*("|$)', "", header)  # without its quoted parts, only real separators are left
    separator = next((mark for mark in SEPARATORS if mark in header), ",")
    return Table(file, "", separator, lines, _csv_rows(lines, separator, f"{separator} " in header))


def of_sheets(file: str, sheets: Iterable[tuple[str | int, Sequence[Cells]]]) -> Iterator[Table]:
    for title, rows in sheets:
        lines = ["\t".join([c for c in row if type(c) is str]).replace("\n", " ") + "\n" for row in rows]
        yield Table(file, title, "", lines, enumerate(rows, 1))


def of_document(file: str, document: documents.Document) -> Iterator[Table]:
    yield of_text(file, document.text)
    yield from of_sheets(file, enumerate(document.tables, 1))


def is_header(names: Iterable[str]) -> bool:
    return len(set(COLUMNS).intersection(names)) >= MOST_OF_A_ROW


def unquoted(text: str) -> str:
    """Return the lines as they were before mail or chat passed them on."""
    return _QUOTING.sub("", text)


def cells_of(line: str) -> tuple[Cells, str]:
    """Return the cells of one line, and the separator that it has most of."""
    mark = max(SEPARATORS, key=line.count)
    reader = csv.reader([line.strip()], delimiter=mark, skipinitialspace=True)
    return next(reader) if len(line) < csv.field_size_limit() else [line], mark


def _csv_rows(lines: list[str], separator: str, spaced: bool) -> Iterator[tuple[int, Cells]]:
    """Yield the rows. A line with a stray quote is one cell, so that it does not swallow the next lines."""
    done = swallowed = 0
    while done < len(lines):
        end = done + 1 if done + 1 < swallowed else len(lines)  # no line is swallowed twice
        first, rest = done, map(lines.__getitem__, range(done, end))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=spaced, strict=True)
        try:
            for cells in reader:
                yield done + 1, cells
                done = first + reader.line_num
        except csv.Error:
            yield done + 1, [lines[done]]
            done, swallowed = done + 1, max(swallowed, first + reader.line_num)
