"""Adding a sound to the sound list."""

from editor.errors import Refusal
from editor.games.sound import sound_settings
from editor.ini import editing
from editor.mod.model import Mod
from editor.mod.structure import SOUND_LIST
from editor.operations.draft import main_part
from editor.operations.ids import require_well_formed
from editor.schema.kinds import Kind


def add_sound(mod: Mod, name: str) -> Mod:
    """List a sound that plays the sample of the same name."""
    require_well_formed(mod, Kind.OTHER, name)
    if not mod.sounds:
        raise Refusal("This mod has no sound list to add to.")
    if name.lower() in mod.sounds:
        raise Refusal(f"{mod.sounds[name.lower()]} is already in [{SOUND_LIST}].")
    layer, settings = max(mod.sound_layers, key=lambda layer: layer.main.loose), sound_settings(mod.profile)
    part = layer.own_part(layer.holder(SOUND_LIST) or main_part(layer))
    document = editing.append_entry(part.document, SOUND_LIST, name, part.syntax)
    if not settings.id_is_sample and settings.sample_key not in layer.section(name):
        document = editing.set_value(document, name, settings.sample_key, name, part.syntax)
    return mod.edited({part.file.name: document})
