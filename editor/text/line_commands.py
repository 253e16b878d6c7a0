"""The commands that work on whole raw lines. Each line keeps its own bytes and its own line end."""

from collections.abc import Callable
from typing import NamedTuple

from editor.ini.lines import commented, is_blank, is_comment


class Rewrite(NamedTuple):
    replaced: range
    lines: list[str]
    shift: int = 0  # The lines by which the selection moves down.


Command = Callable[[list[str], range], Rewrite | None]  # It takes all the lines, and the range of the chosen ones.


def toggle_comment(lines: list[str], chosen: range) -> Rewrite:
    """Comment the lines out, or back in if they are all comments. Blank lines stay as they are."""
    rows = lines[chosen.start : chosen.stop]
    change = _uncommented if all(is_blank(row) or is_comment(row) for row in rows) else commented
    return Rewrite(chosen, [row if is_blank(row) else change(row) for row in rows])


def move_up(lines: list[str], chosen: range) -> Rewrite | None:
    start, stop = chosen.start, chosen.stop
    return Rewrite(range(start - 1, stop), [*lines[start:stop], lines[start - 1]], -1) if start else None


def move_down(lines: list[str], chosen: range) -> Rewrite | None:
    start, stop = chosen.start, chosen.stop
    return Rewrite(range(start, stop + 1), [lines[stop], *lines[start:stop]], 1) if stop < len(lines) else None


def copy_up(lines: list[str], chosen: range) -> Rewrite:
    return Rewrite(chosen, lines[chosen.start : chosen.stop] * 2)


def copy_down(lines: list[str], chosen: range) -> Rewrite:
    return copy_up(lines, chosen)._replace(shift=len(chosen))


def delete(lines: list[str], chosen: range) -> Rewrite:
    return Rewrite(chosen, [])


def _uncommented(row: str) -> str:
    indent, _, comment = row.partition(";")
    return indent + comment.removeprefix(" ")
