"""A mod's sounds: what their sections say, and which keys name them."""

from collections.abc import Iterator

from editor.games.sound import sound_settings
from editor.mod.model import GameObject, Mod
from editor.schema.keys import Key, ValueType
from editor.schema.kinds import Kind
from editor.schema.numbers import leading_integer

SOUND_TYPES = (ValueType.SOUND, ValueType.SOUNDS)


def sample_names(mod: Mod, sound: str) -> list[str]:
    """The samples that a sound plays one of, in upper case and without an ending."""
    settings = sound_settings(mod.profile)
    listed = _text(mod, sound, settings.sample_key).upper().split()
    return [name.lstrip("$") for name in listed] or ([sound.upper()] if settings.id_is_sample else [])


def volume(mod: Mod, sound: str) -> float:
    """From 0 to 1."""
    key = sound_settings(mod.profile).volume_key
    text = _text(mod, sound, key) or _text(mod, "Defaults", key)
    return min(max(leading_integer(text), 0), 100) / 100 if text else 1


def sound_uses(mod: Mod) -> Iterator[tuple[str, GameObject, Key]]:
    """Each listed sound that the winning value of some key names, with that key and its object."""
    for obj in (obj for kind in Kind for obj in mod.objects(kind)):
        for key in (key for home in obj.keys.homes for key in obj.written_keys(home) if key.type in SOUND_TYPES):
            yield from ((name, obj, key) for name in dict.fromkeys(obj.names(key)))


def sound_section(mod: Mod, sound: str) -> dict[str, str]:
    """The values that win in a sound's section."""
    name = mod.sounds.get(sound.lower(), sound)
    return {key: text.strip() for layer in mod.sound_layers for key, text in layer.section(name).items()}


def _text(mod: Mod, sound: str, key: str) -> str:
    return sound_section(mod, sound).get(key, "")
