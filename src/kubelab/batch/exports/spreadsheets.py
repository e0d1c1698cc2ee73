"""The gradebook as a table, and tables as CSV and Excel files in which text stays text."""

import io
from collections.abc import Iterable, Sequence

from defusedcsv import csv
lazy from openpyxl import Workbook
lazy from openpyxl.cell import WriteOnlyCell
lazy from openpyxl.utils import get_column_letter

from kubelab.batch.attention import remarks
from kubelab.batch.lms.columns import Cell
from kubelab.batch.record import ClassRecord
from kubelab.plumbing.escaping import printable

_WIDEST = 40


def gradebook(record: ClassRecord) -> list[list[Cell]]:
    """A lab without a mark is empty, so that absent work does not look like a 0."""
    labs = [lab.id for lab in record.labs]
    rows: list[list[Cell]] = [["learner", "score", "max_score", "status", *labs, "name", "remarks"]]
    for row in record.learners:
        marks = [row.marks[lab].points for lab in labs]
        rows.append([row.learner, row.score, record.max_score, row.status, *marks, row.name, remarks(row)])
    return rows


def as_csv(rows: Iterable[Sequence[Cell]]) -> bytes:
    csv.writer(file := io.StringIO()).writerows(rows)
    text = printable(file.getvalue().replace("\r\n", "\n"))
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")  # Excel reads UTF-8 only after a BOM.


def as_xlsx(rows: Sequence[Sequence[Cell]]) -> bytes:
    book = Workbook(write_only=True)
    sheet = book.create_sheet("Grades")
    sheet.freeze_panes = "B2"
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(rows[0]))}{len(rows)}"
    for number, cells in enumerate(zip(*rows, strict=True), 1):
        sheet.column_dimensions[get_column_letter(number)].width = min(
            _WIDEST, 4 + max(len(str(each)) for each in cells)
        )

    def typed(value: Cell) -> object:
        if not isinstance(value, str) or not value:
            return None if value == "" else value
        cell = WriteOnlyCell(sheet, printable(value))
        cell.data_type = "s"  # Else =1+1 is a formula, and #N/A an error.
        cell.number_format = "@"  # And it stays text once edited.
        return cell

    for row in rows:
        sheet.append(list(map(typed, row)))
    book.save(file := io.BytesIO())
    return file.getvalue()
