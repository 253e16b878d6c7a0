"""Every file that an object may be drawn with, so that a copy of the object can take them along."""

from editor.artwork.cameos import file_named
from editor.artwork.colours import THEATER_MARK, own_palette_key, palette_name
from editor.artwork.files import has_artwork, is_voxel, model_names, sprite_names, sprite_theaters
from editor.assets.file_names import ASSET_SUFFIXES
from editor.games.art import art_settings
from editor.mod.model import GameObject
from editor.schema.keys import Key, ValueType
from editor.schema.kinds import Kind

_MOST_TURRETS = 128
# Tiberian Sun's catalogue has these as plain text.
_SPRITE_KEYS = (
    *("Cameo", "SidebarImage", "AlphaImage", "AltImage", "Buildup", "BibShape"),
    *("DeployingAnim", "DoorAnim", "UnderDoorAnim", "RoofDeployingAnim", "RoofDoorAnim", "UnderRoofDoorAnim"),
)


def body_files(obj: GameObject) -> list[str]:
    """The files of its model or its sprite, the main one first. Few objects have them all."""
    if not has_artwork(obj):
        return []
    if not is_voxel(obj):
        sprites = sprite_names(obj)
        return sprites + [name.replace(".", "A.") for name in sprites if obj["AlternateArcticArt"] is True]
    stems = model_names(obj)
    if obj.kind is Kind.VEHICLE:
        turrets = range(1, min(obj["TurretCount"], _MOST_TURRETS)) if "TurretCount" in obj.keys else ()
        stems += [f"{part}{number}" for number in turrets for part in stems[1:]]
        stems += [f"{stems[0]}WO"] if obj["NoSpawnAlt"] is True else []
    return _models(stems)


def file_keys(obj: GameObject) -> list[Key]:
    """Its keys that name a file other than those of its body."""
    keys = [key for key in obj.all_keys() if key.type is ValueType.FILENAME or key.name in _SPRITE_KEYS]
    keys = [key for key in keys if key.name != "Image" and not key.targets and (obj.text(key) or key.default == "=id")]
    return keys + ([obj.key("TurretAnim")] if obj.kind is Kind.BUILDING and obj["TurretAnimIsVoxel"] else [])


def named_files(obj: GameObject, key: Key) -> list[str]:
    """The files that one of the `file_keys` may mean, the main one first."""
    name = (obj.text(key) or "").upper() if key.targets else file_named(obj, key.name)
    theaters = art_settings(obj.mod.profile).theaters.values()
    if not name:
        return []
    if name.endswith(ASSET_SUFFIXES):
        return list(dict.fromkeys(name.replace(THEATER_MARK, theater) for theater in theaters))
    if key.name == own_palette_key(obj):
        return [palette_name(obj, theater) for theater in theaters]
    if key.name in ("TurretAnim", "VoxelBarrelFile"):
        return _models([name, name.replace("TUR", "BARL")])
    follows_theater = obj.kind is Kind.BUILDING and "Cameo" not in key.name
    return list(dict.fromkeys([*(sprite_theaters(obj, name) if follows_theater else ()), f"{name}.SHP"]))


def _models(stems: list[str]) -> list[str]:
    return [stem + ending for stem in stems for ending in (".VXL", ".HVA")]
