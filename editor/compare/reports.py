"""A comparison as JSON for scripts, as lines for a terminal, and as Markdown for release notes."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from editor.compare.difference import Difference, Side, Status, ValueChange
from editor.schema.formatting import plain_value

_MARKUP = re.compile(r"[\\`*_\[\]<>|~&#$!]|^[-+=]|(?<=[0-9])[.)](?= )")


def as_json(found: Sequence[Difference]) -> list[dict[str, object]]:
    """One row for each key. A type that came or went with no keys has one row, which gives its kind."""
    rows = []
    for difference in found:
        kind = difference.object.kind.value
        bare = (None, None, kind) if difference.status is Status.ADDED else (None, kind, None)
        changes: list[tuple[str | None, object, object]]
        changes = [(each.key.name, _plain(each, each.old), _plain(each, each.new)) for each in difference.values]
        rows += [
            {"section": difference.section, "key": key, "old": old, "new": new} for key, old, new in changes or [bare]
        ]
    return rows


def as_lines(found: Sequence[Difference]) -> Iterator[str]:
    for difference in found:
        kind = difference.object.kind.label + (" art" if difference.is_borrowed_art else "")
        status = f"renamed from {difference.old_section}" if difference.old_section else difference.status
        yield f"[{difference.section}] {kind}, {status}"
        for change in difference.values:
            if difference.status is Status.CHANGED:
                yield f"  {_in_words(change, '->')}"
            else:
                yield f"  {change.key.name}={change.new.text or change.old.text}"


def as_markdown(found: Sequence[Difference]) -> str:
    """Added and removed objects are named; changed ones list their values. Art comes and goes with its unit."""
    whole = {(each.object, each.status) for each in found if each.status is not Status.CHANGED and not each.in_art}
    told = [each for each in found if not (each.is_borrowed_art and (each.object, each.status) in whole)]
    lines = []
    for kind, group in groupby(told, lambda difference: difference.object.kind):
        lines += ["", f"## {kind.plural}", ""]
        for difference in sorted(group, key=lambda difference: list(Status).index(difference.status)):
            name = f"**{_escaped(difference.caption)}**"
            if difference.old_section:
                name += f", renamed from {_escaped(difference.old_section)}"
            if difference.status is Status.CHANGED:
                lines += [f"- {name}", *(f"  - {_escaped(_in_words(each, '→'))}" for each in difference.values)]
            else:
                lines.append(f"- {difference.status.capitalize()} {name}")
    return "".join(line + "\n" for line in lines[1:])


def summary(found: Sequence[Difference]) -> str:
    counts = {status: sum(difference.status is status for difference in found) for status in Status}
    return ", ".join(f"{count:,} {status}" for status, count in counts.items() if count) or "No differences"


def _plain(change: ValueChange, side: Side) -> object:
    return None if side.text is None else plain_value(change.key, side.value)


def _in_words(change: ValueChange, arrow: str) -> str:
    if change.note:
        return f"{change.key.name}: {change.note}"
    return f"{change.key.name}: {change.words(change.old)} {arrow} {change.words(change.new)}"


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)
