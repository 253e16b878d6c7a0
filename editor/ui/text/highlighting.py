"""Colours for one line, by the engine's syntax: what it drops looks different from what it reads."""

from collections.abc import Iterator
from enum import Enum
from functools import cache
from typing import Any

from PySide6.QtGui import QColor, QFont, QTextCharFormat, QTextLayout

from editor.ini.lines import HEADER


class Part(Enum):
    """A part of a line. Its value is a colour for a light window and one for a dark window."""

    HEADER = "#8a2a9e", "#dfa5f0"
    KEY = "#14559f", "#8ab4f8"
    COMMENT = "#3d7a35", "#86b97e"
    DROPPED = "#767676", "#9a9a9a"


def parts_of_line(line: str) -> Iterator[tuple[int, int, Part]]:
    """The start, the end and the role of each piece. A value is left plain."""
    read = line.partition("␀")[0]
    code, semicolon, _ = read.partition(";")
    if header := HEADER.match(read):
        yield 0, header.end(), Part.HEADER
        yield header.end(), len(read), Part.COMMENT if read[header.end() :].lstrip()[:1] == ";" else Part.DROPPED
    else:
        key, equals, _ = code.partition("=")
        yield (0, len(key), Part.KEY) if equals and key.strip() else (0, len(code), Part.DROPPED)
        if semicolon:
            yield len(code), len(read), Part.COMMENT
    yield len(read), len(line), Part.DROPPED


def formats_of(line: str, dark: bool) -> list[QTextLayout.FormatRange]:
    return [
        format_range(line, start, end, _format(part, dark)) for start, end, part in parts_of_line(line) if end > start
    ]


def format_range(line: str, start: int, end: int, style: QTextCharFormat) -> QTextLayout.FormatRange:
    styled: Any = QTextLayout.FormatRange()  # PySide's stubs lack its fields.
    styled.start, styled.length, styled.format = qt_length(line[:start]), qt_length(line[start:end]), style
    return styled  # type: ignore[no-any-return]


def qt_length(text: str) -> int:
    """The length of a text in UTF-16 units, as Qt counts it."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "surrogatepass")) // 2


@cache
def _format(part: Part, dark: bool) -> QTextCharFormat:
    style = QTextCharFormat()
    style.setForeground(QColor(part.value[dark]))
    style.setFontItalic(part is Part.DROPPED)
    if part is Part.HEADER:
        style.setFontWeight(QFont.Weight.Bold)
    return style
