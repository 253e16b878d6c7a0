"""Which script actions, events and trigger actions of a game refer to its rules."""

from functools import cache

from editor.games.profile import Profile
from editor.schema.kinds import Kind


class AiSettings:
    """`resources/games/ts/ai.toml` explains each field."""

    def __init__(self, profile: Profile) -> None:
        data = profile.settings["ai"]

        def kinds(table: str) -> dict[int, Kind]:
            return {code: Kind(kind) for kind, codes in data[table].items() for code in codes}

        self.script_actions, self.events, self.actions = map(kinds, ("script_actions", "events", "actions"))
        self.map_endings: tuple[str, ...] = data["map_endings"]
        self.start_positions = {number for first, last in data["start_positions"] for number in range(first, last + 1)}
        self.counting_conditions: tuple[int, ...] = data["counting_conditions"]
        self.packing_script_actions: tuple[int, ...] = data["packing_script_actions"]
        self.crashing_actions: tuple[int, ...] = data["crashing_actions"]
        self.swapping_script_actions: tuple[int, ...] = data["swapping_script_actions"]
        self.swapped_vehicles: tuple[str, ...] = data["swapped_vehicles"]
        self.idle_script_action: int = data["idle_script_action"]
        self.naming_events: tuple[int, ...] = data["naming_events"]
        self.naming_actions: tuple[int, ...] = data["naming_actions"]
        self.team_settings: tuple[str, ...] = data["team_settings"]

    @property
    def numbered_kinds(self) -> set[Kind]:
        """The kinds whose types an AI file or a map can give by number."""
        return {*self.script_actions.values(), *self.events.values(), *self.actions.values(), Kind.SIDE}


@cache
def ai_settings(profile: Profile) -> AiSettings:
    return AiSettings(profile)
