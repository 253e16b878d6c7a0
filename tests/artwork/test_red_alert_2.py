import numpy as np
import pytest

from editor.artwork.colours import palette_name
from editor.artwork.files import DRAWN_KINDS, frame_count, model_names, sprite_names
from editor.artwork.loading import load_artwork, load_cameo
from editor.artwork.missing import missing_art
from editor.schema.kinds import Kind
from editor.storage.opening import open_mod
from tests.assets.writers import pal_bytes, pcx_bytes, shp_bytes, write_yuris_revenge
from tests.mods import mod_from_text

LISTS = "[BuildingTypes]\n0=HUT\n[InfantryTypes]\n0=MAN\n[VehicleTypes]\n0=CAR\n[Animations]\n0=PUFF\n"
GREYS = np.repeat(np.arange(256), 3).reshape(256, 3)
PALETTE = pal_bytes(GREYS)


def sprite(index=40, frames=1):
    return shp_bytes([np.full((2, 2), index)] * frames)


def game(folder, rules, art, engine="yr", **files):
    members = {name.replace("_", "."): data for name, data in files.items()}
    return open_mod(write_yuris_revenge(folder, LISTS + rules, art, conquer=members), engine)


@pytest.mark.parametrize(
    ("image", "engine", "letters"),
    [("GAHUT", "ra2", "TGAU"), ("YAHUT", "yr", "TGAUDLN"), ("XAHUT", "yr", "A"), ("XAHUT", "ares", "TGAUDLN")],
)
def test_theater_letters(image, engine, letters):
    mod = mod_from_text(f"{LISTS}[HUT]\nImage={image}\n", f"[{image}]\nNewTheater=yes\n", engine)
    assert sprite_names(mod.object(Kind.BUILDING, "HUT")) == [f"{image[0]}{letter}HUT.SHP" for letter in letters]


@pytest.mark.parametrize(
    ("art", "file", "palette"),
    [
        ("NewTheater=yes", "GGHUT_SHP", "UNITTEM.PAL"),
        ("NewTheater=yes", "GNHUT_SHP", "UNITUBN.PAL"),
        ("Theater=yes\nTerrainPalette=yes", "GAHUT_DES", "ISODES.PAL"),
        ("NewTheater=yes\nPalette=lib", "GUHUT_SHP", "LIBURB.PAL"),
    ],
)
def test_the_palette_is_that_of_the_theater_whose_file_is_found(tmp_path, art, file, palette):
    mod = game(tmp_path, "[HUT]\nImage=GAHUT\n", f"[GAHUT]\n{art}\n", **{file: sprite()})
    paint = load_artwork(mod.object(Kind.BUILDING, "HUT")).paint
    assert (paint.name, paint.house is None) == (palette, palette.startswith("ISO"))


@pytest.mark.parametrize(("engine", "palette"), [("yr", "ANIM.PAL"), ("ares", "LIBTEM.PAL")])
def test_an_animation_has_a_palette_of_its_own_with_ares(engine, palette):
    mod = mod_from_text(LISTS, "[PUFF]\nCustomPalette=lib~~~.pal\n", engine)
    assert palette_name(mod.object(Kind.ANIM, "PUFF")) == palette


@pytest.mark.parametrize(("engine", "swap", "swapped"), [("yr", "yes", 0), ("phobos", "no", 0), ("phobos", "yes", 1)])
def test_image_in_art_redirects_units_only_with_the_swap(engine, swap, swapped):
    rules = f"{LISTS}[General]\nArtImageSwap={swap}\n[MAN]\nCost=1\n[CAR]\nCost=1\n"
    mod = mod_from_text(rules, "[MAN]\nImage=BOY\n[CAR]\nImage=VAN\nVoxel=yes\n", engine)
    assert sprite_names(mod.object(Kind.INFANTRY, "MAN")) == [("MAN.SHP", "BOY.SHP")[swapped]]
    assert model_names(mod.object(Kind.VEHICLE, "CAR")) == [("CAR", "VAN")[swapped]]


def test_the_shadows_of_an_animation_are_not_among_its_frames(tmp_path):
    puff = game(tmp_path, "", "[PUFF]\nShadow=yes\n", PUFF_SHP=sprite(frames=6)).object(Kind.ANIM, "PUFF")
    assert frame_count(puff) == load_artwork(puff).frame_count == 3


@pytest.mark.parametrize(
    ("art", "engine", "usual", "promoted"),
    [
        ("Cameo=ICON\nAltCameo=VET", "yr", 40, 80),
        ("Cameo=TYPO\nAltCameo=TYPO", "yr", 120, None),
        ("Cameo=ICON\nCameoPCX=icon.pcx", "yr", 40, None),
        ("Cameo=ICON\nCameoPCX=icon.pcx\nAltCameoPCX=icon.pcx", "ares", 200, 200),
        ("Cameo=ICON\nCameoPCX=typo.pcx", "ares", 40, None),
    ],
)
def test_which_cameo_is_shown(tmp_path, art, engine, usual, promoted):
    files = {"ICON_SHP": sprite(40), "VET_SHP": sprite(80), "XXICON_SHP": sprite(120), "CAMEO_PAL": PALETTE}
    (tmp_path / "Icon.pcx").write_bytes(pcx_bytes(np.full((48, 60), 200), GREYS))
    man = game(tmp_path, "[MAN]\nCost=1\n", f"[MAN]\n{art}\n", engine, **files).object(Kind.INFANTRY, "MAN")
    cameos = (load_cameo(man), load_cameo(man, promoted=True))
    assert [cameo and cameo.pixels[0, 0, 0] for cameo in cameos] == [usual, promoted]


def test_missing_art(tmp_path):
    art = "[GAHUT]\nNewTheater=yes\nPalette=lib\nCameo=GONE\nCameoPCX=hut.pcx\n[MAN]\nAltCameo=VET\nCameoPCX=man.pcx\n"
    (tmp_path / "man.shp").write_bytes(sprite())
    mod = game(tmp_path, "[HUT]\nImage=GAHUT\n[MAN]\nCost=1\n", art, "ares", GGHUT_SHP=sprite(), HUT_PCX=b"-")
    found = {(each.key, each.file) for kind in DRAWN_KINDS for obj in mod.objects(kind) for each in missing_art(obj)}
    assert found == {("Palette", "LIBTEM.PAL"), ("AltCameo", "VET.SHP"), ("CameoPCX", "MAN.PCX")}
