"""An object's artwork, decoded and coloured. Files are cached by where they lie, so asking again costs little."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from editor.artwork.cameos import PCX_SIZE, cameo_of
from editor.artwork.colours import house_colour, in_theater, palette_name, wears_house_colour
from editor.artwork.files import (
    SHARED_PARTS,
    find_picture,
    has_artwork,
    is_anim_with_shadow,
    is_voxel,
    model_names,
    sprite_theaters,
    turret_offset,
    voxels_per_lepton,
)
from editor.artwork.missing import not_found_message
from editor.assets.hva import read_hva
from editor.assets.mix import Extent
from editor.assets.model import Model, assemble
from editor.assets.pal import HouseColour, Palette, grey_palette, in_house_colour, read_pal, shadow_palette
from editor.assets.pcx import read_pcx
from editor.assets.picture import Picture
from editor.assets.shp import Shp, read_shp
from editor.assets.vxl import read_vxl
from editor.errors import Refusal
from editor.mod.model import GameObject
from editor.schema.kinds import Kind

KINDS_WITH_SHADOWS = (Kind.BUILDING, Kind.INFANTRY, Kind.VEHICLE, Kind.TERRAIN, Kind.OVERLAY)
FARTHEST_TURRET = 200  # Voxels.


class NotFound(Refusal):
    """No file of this name exists. A file that exists but is damaged raises a plain `Refusal`."""


@dataclass(frozen=True)
class Paint:
    """A palette file in a house colour. Without the file, pictures fall back on colours of their own."""

    name: str
    file: Extent | None
    house: HouseColour | None = None

    def palette(self, fallback: Palette) -> Palette:
        palette = _palette(self.file) if self.file else fallback
        return in_house_colour(palette, self.house) if self.house else palette


@dataclass(frozen=True)
class Sprite:
    """Equal sprites draw the same pictures, so one can be the key of a cache."""

    file: Extent
    paint: Paint
    has_shadows: bool = False

    @cached_property
    def shp(self) -> Shp:
        return _shp(self.file)

    @cached_property
    def palette(self) -> Palette:
        return self.paint.palette(grey_palette())

    @cached_property
    def bounds(self) -> tuple[int, int, int, int]:
        return self.shp.bounds()

    @property
    def frame_count(self) -> int:
        """Without the second half of the frames, where those are the shadows of the first."""
        return max(self.shp.frame_count // 2, 1) if self.has_shadows else self.shp.frame_count

    def pictures(self, frame: int) -> list[Picture]:
        """To be drawn in order. Raises a refusal for a damaged frame."""
        body = self.shp.picture(frame, self.palette)
        if not self.has_shadows:
            return [body]
        return [self.shp.picture(frame + self.frame_count, shadow_palette()), body]


@dataclass(frozen=True)
class Figure:
    """A voxel object: the VXL and the HVA of each part. It can be the key of a cache too."""

    parts: tuple[tuple[Extent, Extent | None], ...]
    paint: Paint
    layer: int | None = None
    turret_shift: tuple[float, ...] = ()  # Voxels forward, to the left and up, for all parts but the first.

    @property
    def file(self) -> Extent:
        return self.parts[0][0]

    @cached_property
    def model(self) -> Model:
        whole = _model(self.parts, self.layer)[0]
        if not any(self.turret_shift):
            return whole
        body = _model(self.parts[:1], self.layer)[0].faces
        turret = (replace(faces, centres=faces.centres + self.turret_shift) for faces in whole.faces[len(body) :])
        return Model((*body, *turret))

    @cached_property
    def palette(self) -> Palette:
        return self.paint.palette(_model(self.parts, self.layer)[1])


def load_artwork(obj: GameObject, scheme: str | None = None) -> Sprite | Figure:
    """In the named colour of [Colors], or else the object's own. Raises a refusal that speaks of this object alone."""
    load = _load_figure if is_voxel(obj) else _load_sprite
    return obj.mod.archives.retrying(lambda: _preload(load(obj, scheme)))


def load_bib(building: GameObject, scheme: str | None) -> Sprite | Figure:
    return building.mod.archives.retrying(
        lambda: _preload(_load_sprite(building, scheme, building["BibShape"].upper()))
    )


def load_turret(building: GameObject, scheme: str | None) -> Sprite | Figure:
    """A building's voxel turret, with its barrel."""
    name = (building.text("TurretAnim") or "").upper()
    names = list(dict.fromkeys((name, name.replace("TUR", "BARL"))))
    return building.mod.archives.retrying(lambda: _preload(_load_figure(building, scheme, names)))


def load_named(obj: GameObject, name: str) -> Sprite | Figure:
    """The model or else the sprite of any name, in an object's colours."""
    archives, parts = obj.mod.archives, [name + ending for ending in SHARED_PARTS.values()]
    is_model = archives.locate(f"{name}.VXL")
    return archives.retrying(
        lambda: _preload(_load_figure(obj, None, parts) if is_model else _load_sprite(obj, None, name))
    )


def artwork_or_none(obj: GameObject | None) -> Sprite | Figure | None:
    """For views that draw a placeholder instead of a message."""
    with suppress(Refusal):
        return load_artwork(obj) if obj and has_artwork(obj) else None
    return None


def load_cameo(obj: GameObject, promoted: bool = False) -> Picture | None:
    """None when the object has none, or its files or palette are missing. A damaged one is refused."""
    cameo = cameo_of(obj, promoted)
    if cameo is None:
        return None
    names = [name for _, name in cameo.files] + ([] if promoted else [cameo.fallback])
    return load_cameo_file(obj, names, cameo.palette)


def load_cameo_file(obj: GameObject, names: list[str], palette_file: str) -> Picture | None:
    """The first of these SHP or PCX files that exists."""
    archives = obj.mod.archives

    def load() -> Picture | None:
        file = next(filter(None, (find_picture(archives, name) for name in names)), None)
        if file and file.label.endswith(".PCX"):
            return read_pcx(file.read(), file.label, PCX_SIZE)
        palette = find_picture(archives, in_theater(obj, palette_file))
        return read_shp(file.read(), file.label).picture(0, _palette(palette)) if file and palette else None

    return archives.retrying(load)


def _load_sprite(obj: GameObject, scheme: str | None, stem: str = "") -> Sprite:
    theaters = sprite_theaters(obj, stem)
    file = find_picture(obj.mod.archives, *theaters)
    if file is None:
        raise _not_found(obj, next(iter(theaters)))
    has_shadows = is_anim_with_shadow(obj) or (obj.kind in KINDS_WITH_SHADOWS and _ends_in_shadows(file))
    return Sprite(file, _paint(obj, scheme, theaters.get(file.label.rpartition("/")[2], "")), has_shadows)


def _load_figure(obj: GameObject, scheme: str | None, names: list[str] | None = None) -> Figure:
    locate, names = obj.mod.archives.locate, names or model_names(obj)
    if not names:
        raise NotFound(f"ShareSource names no unit or building to borrow a model from, so {obj.name} is never drawn.")
    if not locate(f"{names[0]}.VXL"):
        raise _not_found(obj, f"{names[0]}.VXL")
    debris = obj.kind is Kind.VOXEL_ANIM
    files = [(locate(f"{name}.VXL"), None if debris else locate(f"{name}.HVA")) for name in names]
    parts = tuple((vxl, hva) for vxl, hva in files if vxl)
    return Figure(parts, _paint(obj, scheme), obj["VoxelIndex"] if debris else None, _turret_shift(obj))


def _turret_shift(obj: GameObject) -> tuple[float, ...]:
    leptons = turret_offset(obj) if obj.kind is Kind.VEHICLE else (0, 0, 0)
    return tuple(min(max(each * voxels_per_lepton(obj), -FARTHEST_TURRET), FARTHEST_TURRET) for each in leptons)


def _preload(artwork: Sprite | Figure) -> Sprite | Figure:
    """Read the files now, so that painting never has to."""
    _ = artwork.palette, artwork.shp if isinstance(artwork, Sprite) else artwork.model
    return artwork


def _paint(obj: GameObject, scheme: str | None, theater: str = "") -> Paint:
    name = palette_name(obj, theater)
    house = house_colour(obj, scheme) if wears_house_colour(obj) else None
    return Paint(name, find_picture(obj.mod.archives, name), house)


def _not_found(obj: GameObject, name: str) -> NotFound:
    archives = obj.mod.archives
    if archives.game_present:
        return NotFound(not_found_message(name))
    advice = archives.faults or ["To see the game's own artwork, open the folder that the game is installed in."]
    return NotFound(f"{name} is not in this folder or its archives. {advice[0]}")


@lru_cache(maxsize=16)
def _shp(file: Extent) -> Shp:
    return read_shp(file.read(), file.label)


@lru_cache(maxsize=256)
def _ends_in_shadows(file: Extent) -> bool:
    """Shadow frames use one colour only. Some sprites have none, and half of their frames must not go unseen."""
    shp = _shp(file)
    with suppress(Refusal):
        return shp.frame_count % 2 == 0 and len(np.unique(shp.indices(shp.frame_count // 2))) <= 2
    return False


@lru_cache(maxsize=16)
def _palette(file: Extent) -> Palette:
    return read_pal(file.read(), file.label)


@lru_cache(maxsize=16)
def _model(parts: tuple[tuple[Extent, Extent | None], ...], layer: int | None) -> tuple[Model, Palette]:
    read = [(read_vxl(vxl.read(), vxl.label), read_hva(hva.read(), hva.label) if hva else None) for vxl, hva in parts]
    return assemble(read, layer), read[0][0].palette
