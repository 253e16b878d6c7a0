"""How an engine decides what a house can build, and at what price and pace."""

from functools import cache
from typing import NamedTuple

from editor.games.profile import Profile


class BuildingSettings(NamedTuple):
    """`resources/games/ts/building.toml` explains each field."""

    reads_one_base_unit: bool
    swaps_base_unit: bool
    falls_back_on_first_base_unit: bool
    yard_serves_one_house: bool
    only_vehicles_are_naval: bool
    upgrades_count_anywhere: bool
    building_hides_group: bool
    groups_can_override: bool
    factors_by_kind: bool


@cache
def building_settings(profile: Profile) -> BuildingSettings:
    return BuildingSettings(**profile.settings["building"])
