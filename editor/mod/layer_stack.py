"""Which of a mod's files are switched on, and the layers that they make."""

from collections.abc import Mapping, Sequence

from editor.games.file_roles import (
    ART_ROLES,
    FIRESTORM_ROLES,
    MULTIPLAYER_ROLES,
    OPTIONAL_ROLES,
    OWN_INI_ROLES,
    RULES_ROLES,
    ModFile,
    Role,
)
from editor.games.profile import Profile
from editor.mod.includes import Merging
from editor.mod.layers import Layer
from editor.mod.origin import Options
from editor.schema.homes import Home


def stack_layers(
    files: Mapping[str, ModFile], options: Options, profile: Profile, merging: Merging, earlier: Sequence[Layer]
) -> dict[Home, tuple[Layer, ...]]:
    """The layers of each home, in the order of reading. One of `earlier` that has the same files lends its caches."""
    off = {*profile.unread_files, *(() if options.firestorm else FIRESTORM_ROLES)}
    if not options.multiplayer:
        off.update(MULTIPLAYER_ROLES)

    def active(roles: tuple[Role, ...]) -> list[ModFile]:
        found = [file for role in roles if role not in off for file in files.values() if file.role is role]
        return [file for file in found if file.role not in OPTIONAL_ROLES or file.name in options.layers]

    def layer_of(mains: list[ModFile]) -> Layer:
        parts = merging.parts(mains)
        for layer in earlier:
            if layer.main == mains[0] and [part.file for part in layer.parts] == [part.file for part in parts]:
                return layer if layer.parts == parts else layer.edited(parts)
        return Layer(mains[0], parts, profile)

    return {
        Home.RULES: tuple(layer_of([file]) for file in active(RULES_ROLES)),
        Home.ART: (layer_of(active(ART_ROLES)),),
        **{home: tuple(layer_of([file]) for file in active(roles)) for home, roles in OWN_INI_ROLES.items()},
    }
