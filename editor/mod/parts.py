"""The files that a layer is merged from, and the lines in them."""

from typing import NamedTuple

from editor.games.file_roles import ModFile
from editor.ini.document import Document
from editor.ini.lines import BLANKS, comment_of
from editor.ini.sections import Line, Syntax


class Source(NamedTuple):
    """One line that gives a key a value."""

    file: str
    section: str  # Another object's, when the value is inherited.
    document: Document
    at: Line

    @property
    def text(self) -> str:
        return self.at.value.strip(BLANKS)

    @property
    def line(self) -> int:
        return self.at.number(self.document)

    @property
    def comment(self) -> str:
        return comment_of(self.document.blocks[self.at.place].line(self.at.offset))


class Part(NamedTuple):
    file: ModFile
    document: Document
    syntax: Syntax
