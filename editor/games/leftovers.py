"""The mistakes that a game was shipped with, from `leftovers.tsv` of its profile. Nearly every mod keeps them."""

import csv
from functools import cache

from editor.games.profile import Profile


def is_leftover(profile: Profile, code: str, section: str | None, key: str | None, message: str) -> bool:
    """A row's words keep another mistake in the same line from passing for the game's own."""
    return any(words in message for words in _leftovers(profile).get((code, section or "", key or ""), ()))


@cache
def _leftovers(profile: Profile) -> dict[tuple[str, str, str], list[str]]:
    found: dict[tuple[str, str, str], list[str]] = {}
    tables = (folder / "leftovers.tsv" for folder in profile.folders)
    for lines in (path.read_text("utf-8").splitlines() for path in tables if path.exists()):
        for row in csv.DictReader(lines, delimiter="\t"):
            for section in row["sections"].split(","):
                found.setdefault((row["code"], section, row["key"]), []).append(row["words"])
    return found
