"""Cells as the text that Excel and LibreOffice exchange: tabs on the clipboard, and CSV in files."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from editor.errors import Refusal
from editor.mod.records import ObjectId
from editor.schema.numbers import DECIMAL
from editor.table.cells import Cell
from editor.table.columns import Column
from editor.table.sheet import ID_TITLE, Sheet

MOST_CHARACTERS = 20_000_000
GUARD = "'"

# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
_NOT_LEFT_ALONE = re.compile(r"'*(?:\s*[=+\-@].*|[(.]?[0-9][0-9.,/:eE )-]*%?|true|false)", re.DOTALL | re.IGNORECASE)
_PLAIN_NUMBER = re.compile(rf"{DECIMAL}%?")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([.,'’ \xa0\u202f])[0-9]{3}(?:\1[0-9]{3})*(?:(?!\1)[.,]([0-9]+))?")
_AMBIGUOUS = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}")


def exported(cell: Cell, decimal_mark: str) -> str:
    """A number with the user's decimal mark, or text that stays text."""
    if cell.number is None:
        return guarded(cell.text)
    text = cell.text.removeprefix("≈")
    return (text if _PLAIN_NUMBER.fullmatch(text) else f"{cell.number:.10g}").replace(".", decimal_mark)


def guarded(text: str) -> str:
    return GUARD + text if _NOT_LEFT_ALONE.fullmatch(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith(GUARD) and _NOT_LEFT_ALONE.fullmatch(text) else text


def grid_of(
    sheet: Sheet, rows: Sequence[ObjectId], columns: Sequence[Column], decimal_mark: str, *, headed: bool
) -> list[list[str]]:
    """With `headed`, the titles come first and each row starts with its ID."""
    grid = [[exported(sheet.cell(row, column), decimal_mark) for column in columns] for row in rows]
    if not headed:
        return grid
    titles = [ID_TITLE, *(guarded(column.title) for column in columns)]
    return [titles, *([guarded(row.name), *texts] for row, texts in zip(rows, grid, strict=True))]


def as_text(grid: Iterable[Sequence[str]], delimiter: str = "\t") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(grid)
    return text.getvalue()


def as_csv(grid: Iterable[Sequence[str]], decimal_mark: str) -> bytes:
    """Excel needs the byte order mark to read UTF-8, and semicolons wherever the decimal mark is a comma.

    It also takes a file that starts with the letters ID for another format, which the mark prevents.
    """
    return as_text(grid, ";" if decimal_mark == "," else ",").encode("utf-8-sig")


def read_grid(text: str) -> list[list[str]]:
    """The cells of clipboard text. Empty rows at the end, which a selection of whole columns brings, are dropped."""
    if len(text) > MOST_CHARACTERS:
        raise Refusal(f"A paste can hold up to {MOST_CHARACTERS:,} characters.")
    text = text.removeprefix("\ufeff").rstrip("\0")
    filled = len(text.rstrip())
    text = text[:filled] + text[filled:].partition("\n")[0]
    try:
        grid = list(csv.reader(io.StringIO(text, newline=""), delimiter="\t", strict=True))
    except csv.Error:  # Excel leaves a cell such as `"Big" Joe` unquoted.
        grid = [line.split("\t") for line in re.split(r"\r\n|\r|\n", text)]
    while grid and not "".join(grid[-1]).strip():
        grid.pop()
    return [[unguarded(cell.strip(" \xa0")) for cell in row] or [""] for row in grid]


def plain_number(text: str, decimal_mark: str, *, whole: bool) -> str:
    """A number as a spreadsheet shows it, in the game's spelling. Other text comes back as it is."""
    sign, percent = text[:1] if text.startswith(("+", "−", "-")) else "", "%" if text.endswith("%") else ""
    digits = text.removeprefix(sign).removesuffix(percent).strip()
    if (ambiguous := _AMBIGUOUS.fullmatch(digits)) and (whole or ambiguous[1] != decimal_mark):
        as_thousands, as_decimal = digits.replace(ambiguous[1], ""), float(digits.replace(",", "."))
        raise Refusal(f"{text} could be {as_thousands} or {as_decimal:g}. Format it without thousands separators.")
    if not ambiguous and (grouped := _GROUPED.fullmatch(digits)):
        digits = digits.replace(grouped[1], "")
    digits = digits.replace(",", ".")
    if not re.fullmatch(DECIMAL, digits):
        return text
    if whole and not digits.isdigit() and float(digits).is_integer():
        digits = f"{float(digits):.0f}"
    return ("-" if sign in ("-", "−") else "") + digits + percent
