"""The profiles to ask about a key that a mod's own engine does not read."""

from functools import cache

from editor.games.detection import engine_profiles
from editor.games.profile import Profile, load_profile

_PLAIN_GAMES = ("ts", "ra2", "yr")


@cache
def other_engines(profile: Profile) -> list[Profile]:
    """The other engines that run the same game, each before those that extend it."""
    return [engine for engine in engine_profiles() if engine is not profile and _same_game(engine, profile)]


def other_games(profile: Profile) -> list[Profile]:
    """The games, without any extension, whose mods this profile's engine cannot run."""
    return [game for game in map(load_profile, _PLAIN_GAMES) if not _same_game(game, profile)]


def _same_game(one: Profile, other: Profile) -> bool:
    """Each game has its own armours, and all of its engines start from those."""
    return one.catalogue.enums["Armor"].words == other.catalogue.enums["Armor"].words
