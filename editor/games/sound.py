"""Where a game takes its sounds from."""

from functools import cache
from typing import NamedTuple

from editor.games.profile import Profile

SOUND_LIST = "SoundList"


class SoundSettings(NamedTuple):
    """`resources/games/ts/sound.toml` explains each field."""

    endings: tuple[str, ...]
    loose_files: bool
    bags: tuple[str, ...]
    stock_archive: str


@cache
def sound_settings(profile: Profile) -> SoundSettings:
    return SoundSettings(**profile.settings["sound"])
