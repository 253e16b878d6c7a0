"""What a mod's engine means for a simulation: its arithmetic, and the keys whose effects are not simulated."""

from collections.abc import Iterable
from typing import NamedTuple

from editor.games.physics import LATER_PHYSICS, Alters
from editor.games.profile import Profile, load_profile
from editor.mod.conditions import applies
from editor.mod.model import GameObject
from editor.schema.values import Value
from editor.simulation.arithmetic import Arithmetic


class Unmodelled(NamedTuple):
    """A key in use whose effect is not simulated, as `CellSpread=2 in [HE]`."""

    setting: str
    alters: Alters


_CONSEQUENCES = {
    Alters.FLIGHT: "the flight is not shown",
    Alters.DAMAGE: "no damage is shown",
    Alters.BLAST: "the blast has no damage figure",
    Alters.PACE: "no rate of fire is shown",
    Alters.DEBRIS: "its debris may differ",
    Alters.EFFECT: "that effect is left out",
}


def arithmetic_of(obj: GameObject) -> Arithmetic:
    return obj.mod.profile.physics.arithmetic


def has_later_physics(obj: GameObject) -> bool:
    """Whether the mod is for the later games, whose blasts have a CellSpread and whose shots never rebound."""
    return obj.mod.profile.physics.name == LATER_PHYSICS


def value_or(obj: GameObject, name: str, otherwise: Value = None) -> Value:
    """The value of a key that only some engines have."""
    value = obj[name] if name in obj.keys else None
    return otherwise if value is None else value


def is_on(obj: GameObject, name: str) -> bool:
    """Is a key set to yes or to more than 0? One that the mod's engine lacks is not."""
    return name in obj.keys and bool((obj[name] or 0) > 0)


def physics_engine(profile: Profile) -> Profile:
    return load_profile(profile.physics.borrowed_from) if profile.physics.borrowed_from else profile


def physics_words(profile: Profile) -> str:
    """Which engine the flights and figures follow."""
    engine = physics_engine(profile)
    return f"Physics: {engine.label}" + ("." if engine is profile else ", assumed until you pick the mod's engine.")


def unmodelled_in(*objects: GameObject | None) -> tuple[Unmodelled, ...]:
    """The profile's stop keys to which these objects give a value that has an effect, other than the default."""
    found = []
    for obj in filter(None, objects):
        for name, alters in obj.mod.profile.physics.stop_keys.get(obj.kind.value, {}).items():
            if (key := obj.keys.get(name)) and obj[key] != obj.default(key) and applies(obj, key):
                found.append(Unmodelled(f"{name}={obj.text(key)} in [{obj.name}]", Alters(alters)))
    return tuple(dict.fromkeys(found))


def unmodelled_words(keys: Iterable[Unmodelled]) -> str:
    """One sentence for each thing that is left out."""
    settings: dict[Alters, list[str]] = {}
    for key in keys:
        settings.setdefault(key.alters, []).append(key.setting)
    return " ".join(
        f"Ricochet does not simulate {' or '.join(names)}, so {_CONSEQUENCES[alters]}."
        for alters, names in settings.items()
    )
