"""What a sound plays, by its section."""

from editor.mod.model import GameObject, Mod
from editor.mod.records import ObjectId
from editor.schema.kinds import Kind

SAMPLES = "Sounds"  # The key that lists them, in the engines that read one.


def sample_names(mod: Mod, sound: str) -> list[str]:
    """The samples that a sound plays one of, in upper case and without an ending."""
    obj = _sound(mod, sound)
    listed = (obj.text(SAMPLES) or "").upper().replace(",", " ").split() if SAMPLES in obj.keys else []
    return [name.lstrip("$") for name in listed] or ([sound.upper()] if id_is_sample(mod) else [])


def id_is_sample(mod: Mod) -> bool:
    """Whether a sound that lists no samples plays the one that is named like itself."""
    key = mod.catalogue.keys_of(Kind.SOUND).get(SAMPLES)
    return key is None or key.default == "=id"


def volume(mod: Mod, sound: str) -> float:
    """From 0 to 1. Full volume is the top of the key's range, which differs between engines."""
    obj = _sound(mod, sound)
    key = obj.keys.get("Volume")
    return min(max(obj[key] / key.range[1], 0), 1) if key and key.range and obj[key] is not None else 1


def _sound(mod: Mod, name: str) -> GameObject:
    return mod.object(Kind.SOUND, name) or mod.blank(ObjectId(Kind.SOUND, name))
