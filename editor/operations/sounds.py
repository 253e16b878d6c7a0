"""Adding a sound to the sound list: a new one, or a copy of another mod's."""

from editor.errors import Refusal
from editor.games.sound import sound_settings
from editor.ini import editing
from editor.ini.section_editing import remove_section
from editor.ini.sections import read_section
from editor.mod.layers import Part
from editor.mod.model import Mod
from editor.mod.sounds import sample_names
from editor.mod.structure import SOUND_LIST
from editor.operations.draft import Draft, main_part
from editor.operations.ids import require_well_formed
from editor.operations.section_copy import Piece, write_piece
from editor.schema.kinds import Kind


def add_sound(mod: Mod, name: str) -> Mod:
    """List a sound that plays the sample of the same name."""
    require_free_sound(mod, name)
    draft = Draft(mod)
    _register(draft, name)
    _name_samples(draft, name, name)
    return mod.edited(draft.documents)


def copy_sound(draft: Draft, source: Mod, sound: str, name: str) -> None:
    """Copy another mod's sound as `name`, in place of any that has this ID."""
    mod, part = draft.base, _list_file(draft.base)
    own = mod.sounds.get(name.lower())
    for file in (part.file.name for layer in mod.sound_layers for part in layer.parts):
        draft.documents[file] = remove_section(draft.documents[file], own or name)
    if not own:
        _register(draft, name)
    lines = {key: layer.sources(sound, key)[0] for layer in source.sound_layers for key in layer.section(sound)}
    if lines:
        write_piece(draft, Piece(sound, list(lines.values()), part, inherits=False), own or name, {})
    _name_samples(draft, own or name, " ".join(sample_names(source, sound)))
    sentence = f"Copies the sound {sound}{f' as {name}' * (name != sound)} to {part.file.name}"
    draft.summary.append(sentence + (", in place of this mod's own." if own else f", and adds it to [{SOUND_LIST}]."))


def require_free_sound(mod: Mod, name: str) -> None:
    require_well_formed(mod, Kind.OTHER, name)
    if not mod.sounds:
        raise Refusal("This mod has no sound list to add to.")
    if name.lower() in mod.sounds:
        raise Refusal(f"{mod.sounds[name.lower()]} is already in [{SOUND_LIST}].")


def _list_file(mod: Mod) -> Part:
    layer = max(mod.sound_layers, key=lambda layer: layer.main.loose)
    return layer.own_part(layer.holder(SOUND_LIST) or main_part(layer))


def _register(draft: Draft, name: str) -> None:
    file, _, syntax = _list_file(draft.base)
    draft.documents[file.name] = editing.append_entry(draft.documents[file.name], SOUND_LIST, name, syntax)


def _name_samples(draft: Draft, name: str, samples: str) -> None:
    """Some games play nothing for a sound whose section lists no samples."""
    settings, part = sound_settings(draft.base.profile), _list_file(draft.base)
    section = read_section(draft.documents[part.file.name], name, part.syntax)
    if samples and not settings.id_is_sample and settings.sample_key not in section:
        draft.set_value(part, name, settings.sample_key, samples)
