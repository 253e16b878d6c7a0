"""The art and the values that an ID implies, which must be written out when an object gets a new ID."""

from collections.abc import Mapping

from editor.artwork.files import has_artwork, is_voxel, model_names, sprite_names
from editor.errors import Refusal
from editor.games.quirks import Quirk
from editor.mod.model import GameObject, Mod
from editor.mod.sounds import SAMPLES, id_is_sample
from editor.operations.draft import Draft
from editor.schema.formatting import spell_value
from editor.schema.homes import Home
from editor.schema.kinds import TECHNOS, Kind
from editor.wording import listing

_FROM_ID = "=id"
_FORCED_FOR_SOME_IDS = ("Explodes", "Cost", "GuardRange")


def implied_values(obj: GameObject) -> dict[str, str]:
    """The keys, such as Image, that are left to default to the ID."""
    if not (obj.has_section or obj.kind is Kind.ANIM):
        return {}  # With no section it reads no art, and these lines would change that.
    if obj.stray and obj.mod.references.heirs(obj.name, obj.home):
        return {}  # It is only a template, whose heirs have art of their own.
    keys = [key for key in obj.keys.of_home(obj.home) if key.default == _FROM_ID]
    # Only the first layer counts: a later one that sets the key may be switched off.
    first = obj.sections(obj.home)[0][1] if obj.has_section else {}
    return {key.name: obj.name for key in keys if key.name not in first}


def samples_to_name(sound: GameObject, into: Mod) -> dict[str, str]:
    """The line with which a sound plays the same samples under another ID, or in another mod."""
    if SAMPLES not in into.catalogue.keys_of(sound.kind) or (SAMPLES in sound.keys and sound.text(SAMPLES)):
        return {}
    # An import brings the sample along under the new ID.
    needs_none = not id_is_sample(sound.mod) or (into is not sound.mod and id_is_sample(into))
    return {} if needs_none else {SAMPLES: sound.name}


def forced_values(obj: GameObject) -> dict[str, str]:
    """What the game gives a few IDs, such as E2 and the walls, whatever their sections say."""
    keys = [obj.key(name) for name in _FORCED_FOR_SOME_IDS if obj.kind in TECHNOS]
    return {key.name: spell_value(key, obj[key]) for key in keys if obj[key] != obj.as_read(key)}


def assignments(values: Mapping[str, str]) -> str:
    return listing(f"{key}={text}" for key, text in values.items())


def carry_own_art(draft: Draft, obj: GameObject, name: str, art_name: str) -> None:
    """A building reads some keys from the art section of its own ID, whatever its Image is."""
    if obj.kind is not Kind.BUILDING or not obj.has_section:
        return
    keys, own = [key.name for key in obj.keys.of_home(Home.ART)], obj.mod.art.section(obj.name)
    wanted = {key: text for key, text in own.items() if key in keys}
    of_image = obj.as_read(obj.keys.require("Foundation", Home.IMAGE))
    if obj["Foundation"] != of_image:
        wanted["Foundation"] = obj["Foundation"]
    if there := draft.base.art.section(name):
        foundation = there.get("Foundation", "1x1").lower()
        same = all(there.get(key) == wanted.get(key) for key in keys)
        if not same or (of_image if foundation == "1x1" else foundation).lower() != obj["Foundation"].lower():
            raise Refusal(f"Art already has a section [{name}], which would change this building.")
        return
    art = draft.base.art
    part = next((part for part in art.parts if name in draft.documents[part.file.name].places), None)
    part = art.own_part(part or art.holder(obj.name) or art.main_part)
    if art_name == name and obj.image == obj.name:
        return  # The copy of its art section has them all.
    for key, text in wanted.items():
        draft.set_value(part, name, key, text)
    if wanted:
        draft.summary.append(f"Adds {listing(wanted)} to [{name}] in {part.file.name}: the game reads them by ID.")


def changed_files(original: GameObject, copy: GameObject) -> list[str]:
    """A warning if the game will look for the copy's pictures or its sample under another name."""
    if original.kind is Kind.SOUND:
        return _changed_sample(original, copy)
    if not has_artwork(original):
        return []
    old, new = (
        f"{model_names(obj)[0]}.VXL" if is_voxel(obj) and model_names(obj) else sprite_names(obj)[0]
        for obj in (original, copy)
    )
    if old == new:
        return []
    return [f"The game will look for {new} in place of {old}. Copy the art files under that name, or it is invisible."]


def _changed_sample(original: GameObject, copy: GameObject) -> list[str]:
    """An engine that cannot name a sound's samples plays the one that is named like the sound."""
    profile = copy.mod.profile
    engine = profile.engine_with(lambda one: SAMPLES not in one.catalogue.keys_of(Kind.SOUND))
    if original.name.lower() == copy.name.lower():
        return []
    if engine:
        where = profile.mention(engine)
    elif profile.has(Quirk.SAMPLES_KEY_IS_NEW) and not (SAMPLES in original.keys and original.text(SAMPLES)):
        where = f"versions of {profile.label} that do not read {SAMPLES} yet"
    else:
        return []
    lead = f"In {where}, a sound plays the sample of its own name."
    return [f"{lead} Copy the sample {original.name} as {copy.name}, or it is silent."]
