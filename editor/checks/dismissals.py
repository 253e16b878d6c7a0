"""The problems that a modder has chosen not to see in one mod. They are kept in the user's data folder."""

import hashlib
import json
import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from editor.checks.problem import Identity
from editor.errors import Refusal
from editor.folders import user_data

FORMAT_VERSION = 1


class Dismissals(NamedTuple):
    problems: frozenset[Identity] = frozenset()
    hides_inherited: bool = False


def load_dismissals(folder: Path) -> Dismissals:
    """A record that is missing or damaged hides nothing."""
    with suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
        stored = json.loads(_record(folder).read_bytes())
        return Dismissals(frozenset(Identity(**one) for one in stored["problems"]), stored["hides_inherited"] is True)
    return Dismissals()


def save_dismissals(folder: Path, dismissals: Dismissals) -> None:
    """Raises Refusal if the record cannot be written."""
    record, problems = _record(folder), [one._asdict() for one in sorted(dismissals.problems, key=repr)]
    stored = {"version": FORMAT_VERSION, "folder": str(folder), **dismissals._asdict(), "problems": problems}
    temporary = record.with_suffix(f".{os.getpid()}.tmp")
    try:
        record.parent.mkdir(parents=True, exist_ok=True)
        temporary.write_text(json.dumps(stored, indent=1))
        temporary.replace(record)
    except OSError as error:
        raise Refusal(f"Ricochet cannot remember which problems to hide: {error.strerror}.") from error


def _record(folder: Path) -> Path:
    spelling = os.fsencode(os.path.normcase(os.path.realpath(folder)))
    return user_data() / "dismissed" / f"{hashlib.sha256(spelling).hexdigest()[:16]}.json"
