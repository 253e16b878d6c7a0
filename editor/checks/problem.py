"""A problem: what the game will do with something in a mod, where that is, and how to mend it."""

from collections.abc import Callable
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from editor.mod.model import Mod
from editor.mod.records import ObjectId

DID_YOU_MEAN = " Did you mean "


class Severity(StrEnum):
    """From the worst to the mildest."""

    CRASH = "crash"
    ERROR = "error"
    WARNING = "warning"
    NOTE = "note"

    @cached_property
    def rank(self) -> int:
        return list(Severity).index(self)


class Fix(NamedTuple):
    label: str
    apply: Callable[[Mod], Mod]


class Identity(NamedTuple):
    """What tells a problem from the others wherever its line moves. One that gets worse is another problem."""

    severity: str
    code: str
    section: str | None
    key: str | None
    message: str


class Problem(NamedTuple):
    severity: Severity
    code: str
    message: str
    file: str
    line: int
    section: str | None = None
    key: str | None = None
    object: ObjectId | None = None  # Whose form shows it.
    fix: Fix | None = None

    @property
    def identity(self) -> Identity:
        """A suggestion is left out, as it changes with the other names in the mod."""
        message = self.message.partition(DID_YOU_MEAN)[0]
        return Identity(self.severity.value, self.code, self.section, self.key, message)

    def at_line(self, line: int) -> "Problem":
        """One new line in a file can move a thousand problems, for which `_replace` is too slow."""
        severity, code, message, file, _, section, key, object_id, fix = self
        return Problem(severity, code, message, file, line, section, key, object_id, fix)

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.severity}: {self.message} [{self.code}]"
