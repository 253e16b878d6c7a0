"""Where a game takes its pictures and its texts from."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from editor.games.profile import Profile


class ArtSettings(NamedTuple):
    """`resources/games/ts/art.toml` explains each field."""

    cell_pixels: tuple[int, int]
    theaters: Mapping[str, str]
    theater_prefixes: tuple[str, ...]
    generic_letter: str
    tiberium_palette: str
    string_table: str
    further_string_tables: tuple[str, ...]
    any_language_tables: tuple[str, ...]
    literal_prefix: str

    @property
    def usual_theater(self) -> str:
        """The extension of the theater that a picture is shown in, unless its file belongs to another."""
        return next(iter(self.theaters.values()))


@cache
def art_settings(profile: Profile) -> ArtSettings:
    return ArtSettings(**profile.settings["art"])
