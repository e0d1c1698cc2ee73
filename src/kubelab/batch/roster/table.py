"""A CSV or Excel file as rows of text, told apart by content."""

import csv
import io
import warnings
import zipfile
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import chardet
lazy import openpyxl

from kubelab.checks.errors import InputError

MAX_BYTES = 8 * 2**20
MAX_UNPACKED = 64 * 2**20
MAX_CELLS = 2_000_000
HEADER_WITHIN = 20
SAVE_AS = 'Save it as .xlsx, or as "CSV UTF-8".'
SURE_ENOUGH = {"ascii": 0, "utf": 0, "cp949": 0.05, "euc-kr": 0.05, "windows-1251": 0.1}
"""The least confidence at which chardet is believed. In a list of names it often confuses the other code pages."""

Line = tuple[int, list[str]]
"""A row's cells, after its line number."""


class Table(NamedTuple):
    encoding: str
    header: list[str]
    rows: list[Line]


def read_table(path: Path, as_header: Callable[[Sequence[str], Sequence[str]], float]) -> Table | None:
    """`as_header` rates a row, given the next one. The first of the best is the header, and None means none was."""
    with path.open("rb") as file:
        content = file.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise InputError(f"{path} is over {MAX_BYTES // 2**20} MiB. Keep only the ID and name columns.")
    encoding, layouts = _workbook(path, content) if content.startswith(b"PK\3\4") else _text(path, content)
    rated = [
        (as_header(row, following), -start, -number)
        for number, (top, _) in enumerate(layouts)
        for start, (row, following) in enumerate(zip(top, [*top[1:], []], strict=False))
    ]
    rating, start, number = max(rated, default=(0, 0, 0))
    if not rating:
        return None
    (_, header), *rows = ((line, [" ".join(cell.split()) for cell in row]) for line, row in layouts[-number][1](-start))
    return Table(encoding, header, rows)


class _Layout(NamedTuple):
    """One way to read the file: a delimiter, or a sheet."""

    top: list[list[str]]
    lines_from: Callable[[int], Iterator[Line]]


def _text(path: Path, content: bytes) -> tuple[str, list[_Layout]]:
    guess = chardet.detect(content, max_bytes=MAX_BYTES)
    encoding = (guess["encoding"] or "").lower() if content else "ascii"
    if not encoding:
        raise InputError(f"{path} is neither text nor an .xlsx workbook. {SAVE_AS}")
    unsure = InputError(f"{path} does not say which alphabet it is in, so names could come out wrong. {SAVE_AS}")
    if not any(encoding.startswith(name) and guess["confidence"] >= least for name, least in SURE_ENOUGH.items()):
        raise unsure
    try:
        lines = io.StringIO(content.decode(encoding), newline=None).readlines()
    except UnicodeError:
        raise unsure from None

    def layout(delimiter: str) -> _Layout:
        def lines_from(start: int) -> Iterator[Line]:
            reader = csv.reader(lines[start:], delimiter=delimiter, skipinitialspace=True, strict=True)
            try:
                yield from ((start + reader.line_num, row) for row in reader)
            except csv.Error as error:
                raise InputError(f"{path}, line {start + reader.line_num}: {error}. Check its quotes.") from None

        top = [[line[:100_000]] for line in lines[:HEADER_WITHIN]]
        return _Layout([next(csv.reader(one, delimiter=delimiter, skipinitialspace=True)) for one in top], lines_from)

    return encoding, list(map(layout, ",;\t|"))


def _workbook(path: Path, content: bytes) -> tuple[str, list[_Layout]]:
    too_large = InputError(f"{path} is too large once unpacked. Keep only the sheet and the columns of the class list.")
    sheets, cells = [], 0
    try:
        if sum(entry.file_size for entry in zipfile.ZipFile(io.BytesIO(content)).infolist()) > MAX_UNPACKED:
            raise too_large
        with warnings.catch_warnings(action="ignore"):  # About styles and other parts that are not read.
            for sheet in openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets:
                sheet.reset_dimensions()  # Some programs state them wrongly.
                rows = []
                for row in sheet.iter_rows() if sheet.sheet_state == "visible" else ():
                    if (cells := cells + len(row) + 1) > MAX_CELLS:
                        raise too_large
                    rows.append(list(map(_as_shown, row)))
                sheets.append(rows)
    except InputError:
        raise
    except Exception:  # openpyxl lets through whatever its zip and XML parsers raise.
        raise InputError(f"{path} is damaged, or not an .xlsx workbook. {SAVE_AS}") from None

    def layout(rows: list[list[str]]) -> _Layout:
        return _Layout(rows[:HEADER_WITHIN], lambda start: islice(enumerate(rows, 1), start, None))

    return "xlsx", list(map(layout, sheets))


def _as_shown(cell: Any) -> str:
    """Excel stores an ID such as 007 as the number 7, with the format 000."""
    if isinstance(cell.value, int | float) and cell.value % 1 == 0:
        return str(int(cell.value)).zfill(0 if cell.number_format.strip("0") else len(cell.number_format))
    return "" if cell.value is None else str(cell.value)
