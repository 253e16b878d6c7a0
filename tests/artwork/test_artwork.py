import numpy as np
import pytest

from editor.artwork.colours import house_colour, palette_name
from editor.artwork.files import DRAWN_KINDS, frame_count, has_artwork, model_names, sprite_names
from editor.artwork.loading import Figure, NotFound, load_artwork, load_cameo
from editor.artwork.missing import missing_art
from editor.artwork.sequences import runs_of, standing_frame, turret_run
from editor.errors import Refusal
from editor.folders import SAMPLE_MOD
from editor.parameters.animation import animation_of
from editor.schema.kinds import TECHNOS, Kind
from editor.simulation.animation import reel_of
from editor.simulation.scene import Scene
from editor.storage.opening import open_mod
from tests.assets.writers import mix_bytes, shp_bytes, vxl_bytes, write_game
from tests.mods import mod_from_text
from tests.previews.reports import debris_report

LISTS = "[BuildingTypes]\n0=HUT\n[VehicleTypes]\n0=CAR\n[Animations]\n0=PUFF\n[VoxelAnims]\n0=BIT\n"
CUBE = vxl_bytes([(np.ones((2, 2, 2)), (0, 0, 0))])


def frames(count):
    return shp_bytes([np.full((2, 2), number + 1) for number in range(count)])


def game_mod(tmp_path, rules="", art="", **files):
    """An installed game whose INI files and artwork are all inside its archives."""
    inis = {"RULES.INI": (LISTS + rules).encode(), "ART.INI": art.encode()}
    return open_mod(write_game(tmp_path, inis, {name.replace("_", "."): data for name, data in files.items()}))


@pytest.mark.parametrize(
    ("image", "art", "engine", "names"),
    [
        ("GAHUT", "Height=1", "retail", ["GAHUT.SHP"]),
        ("GAHUT", "Image=Other", "retail", ["OTHER.SHP"]),
        ("GAHUT", "Theater=yes\nNewTheater=yes", "retail", ["GAHUT.TEM", "GAHUT.SNO"]),
        ("GAHUT", "NewTheater=yes", "retail", ["GTHUT.SHP", "GAHUT.SHP"]),
        ("XAHUT", "NewTheater=yes", "retail", ["XAHUT.SHP"]),
        ("XAHUT", "NewTheater=yes", "opents", ["XTHUT.SHP", "XAHUT.SHP"]),
        ("XYHUT", "NewTheater=yes", "opents", ["XYHUT.SHP"]),
        ("XYHUT", "NewTheater=yes", "vinifera", ["XTHUT.SHP", "XAHUT.SHP"]),
        ("CITY01", "NewTheater=yes", "vinifera", ["CITY01.SHP"]),
        ("X", "NewTheater=yes", "opents", ["X.SHP"]),
    ],
)
def test_a_building_names_its_file_as_each_engine_does(image, art, engine, names):
    mod = mod_from_text(f"{LISTS}[HUT]\nImage={image}\n", f"[{image}]\n{art}\n", engine)
    assert sprite_names(mod.object(Kind.BUILDING, "HUT")) == names


def test_an_animation_falls_back_on_its_own_id():
    mod = mod_from_text(LISTS, "[PUFF]\nImage=CLOUD\n")
    assert sprite_names(mod.object(Kind.ANIM, "PUFF")) == ["CLOUD.SHP", "PUFF.SHP"]


@pytest.mark.parametrize(
    ("kind", "name", "rules", "names"),
    [
        (Kind.VEHICLE, "CAR", "[CAR]\nImage=van\n", ["VAN"]),
        (Kind.VEHICLE, "CAR", "[CAR]\nTurret=yes\n", ["CAR", "CARTUR", "CARBARL"]),
        (Kind.VOXEL_ANIM, "BIT", "[BIT]\nShareSource=CAR\n", ["BIT"]),
        (Kind.VOXEL_ANIM, "BIT", "[CAR]\nImage=VAN\n[BIT]\nShareTurretData=yes\nShareSource=CAR\n", ["VANTUR"]),
        (Kind.VOXEL_ANIM, "BIT", "[BIT]\nShareBodyData=yes\nShareSource=TYPO\n", []),
    ],
)
def test_voxel_parts_and_borrowed_models(kind, name, rules, names):
    assert model_names(mod_from_text(LISTS + rules).object(kind, name)) == names


@pytest.mark.parametrize(
    ("art", "palette"),
    [("", "ANIM.PAL"), ("[PUFF]\nAltPalette=yes\n", "UNITTEM.PAL"), ("[HUT]\nActiveAnim=PUFF\n", "UNITTEM.PAL")],
)
def test_an_animation_takes_the_unit_palette_when_asked_or_on_a_building(art, palette):
    assert palette_name(mod_from_text(LISTS + "[HUT]\nCost=1\n", art).object(Kind.ANIM, "PUFF")) == palette


def test_a_unit_wears_its_owners_colour_unless_another_is_picked():
    raider = open_mod(SAMPLE_MOD).object(Kind.VEHICLE, "RAIDER")
    assert (house_colour(raider), house_colour(raider, "Sky")) == ((252, 220, 215), (148, 190, 245))


def test_everything_in_the_sample_has_whole_artwork_in_its_own_colours():
    mod = open_mod(SAMPLE_MOD)
    drawn = [obj for kind in DRAWN_KINDS for obj in mod.objects(kind) if has_artwork(obj)]
    assert len(drawn) >= 40
    for obj in drawn:
        artwork = load_artwork(obj)
        assert artwork.paint.file, obj
        if isinstance(artwork, Figure):
            assert artwork.model.faces, obj
        else:
            assert all(artwork.pictures(frame)[-1].width for frame in range(artwork.frame_count - 1)), obj
        assert obj.kind not in TECHNOS or load_cameo(obj).pixels.shape == (48, 64, 4)


def test_the_second_half_of_a_building_is_its_shadow_only_if_it_looks_like_one(tmp_path):
    coloured = np.arange(1, 5).reshape(2, 2)
    for second, count in ((np.ones((2, 2)), 1), (coloured, 2)):
        mod = game_mod(tmp_path / str(count), "[HUT]\nCost=1\n", HUT_SHP=shp_bytes([coloured, second]))
        assert load_artwork(mod.object(Kind.BUILDING, "HUT")).frame_count == count


def test_a_damaged_picture_is_refused_alone(tmp_path):
    mod = game_mod(tmp_path, "[HUT]\nCost=1\n[BIT]\nDuration=9\n", PUFF_SHP=frames(3)[:20], BIT_VXL=CUBE)
    with pytest.raises(Refusal, match=r"CONQUER\.MIX/PUFF\.SHP is cut off or damaged"):
        load_artwork(mod.object(Kind.ANIM, "PUFF"))
    with pytest.raises(NotFound, match=r"HUT\.SHP is neither"):
        load_artwork(mod.object(Kind.BUILDING, "HUT"))
    assert load_artwork(mod.object(Kind.VOXEL_ANIM, "BIT")).model.faces


def test_a_repacked_archive_shows_its_new_frames(tmp_path):
    (tmp_path / "ecache05.mix").write_bytes(mix_bytes({"PUFF.SHP": frames(3)}))
    puff = game_mod(tmp_path).object(Kind.ANIM, "PUFF")
    assert frame_count(puff) == 3
    (tmp_path / "ecache05.mix").write_bytes(mix_bytes({"PUFF.SHP": frames(5)}))
    assert load_artwork(puff).frame_count == frame_count(puff) == 5


@pytest.mark.parametrize(("count", "share"), [(5, 1), (200, 0)])
def test_the_frame_count_tells_when_a_thrown_animation_runs_out_in_mid_air(tmp_path, count, share):
    mod = game_mod(tmp_path, art="[PUFF]\nBouncer=yes\nMinZVel=25\n", PUFF_SHP=frames(count))
    assert debris_report(mod.object(Kind.ANIM, "PUFF"), Scene())[0]["timeout_share"] == share


@pytest.mark.parametrize(
    ("keys", "shown"),
    [
        ("Rate=900", [0, 1, 2, 3, 4, 5]),
        ("Rate=450\nEnd=2", [0, 0, 1, 1]),
        ("Start=2\nEnd=3", [2, 3, 4]),
        ("End=2\nLoopCount=2\nRandomLoopDelay=2,2\nNext=PUFF", [0, 1, -1, -1, 0, 1]),
        ("LoopStart=1\nLoopEnd=3\nLoopCount=2", [0, 1, 2, 1, 2, 3, 4, 5]),
    ],
)
def test_a_reel_has_one_picture_for_each_game_frame(keys, shown):
    reel = reel_of(animation_of(mod_from_text(LISTS, f"[PUFF]\n{keys}\n").object(Kind.ANIM, "PUFF"), lambda _: (6, 0)))
    assert [reel.frame_at(age) for age in range(reel.length)] == shown


def test_a_vehicles_sprite_counts_its_facings_clockwise_from_the_north_west():
    car = mod_from_text(LISTS + "[CAR]\nTurret=yes\n", "[CAR]\nWalkFrames=15\nFiringFrames=4\n").object(
        Kind.VEHICLE, "CAR"
    )
    north, runs = 90, runs_of(car)
    assert (runs["Walk"].frames(north), runs["Firing"].frames(north)) == (range(15, 30), range(132, 136))
    assert (runs["Walk"].angle_of(29), standing_frame(car, north)) == (north, 121)
    assert turret_run(car).frames(north).start == 124


def test_missing_art_is_reported_where_the_game_is_present(tmp_path):
    rules, art = "[CAR]\nCost=1\n[HUT]\nCost=1\n", "[CAR]\nVoxel=yes\nCameo=CARICON\n[PUFF]\nRate=1\n"
    mod = game_mod(tmp_path, rules, art, CAR_VXL=CUBE, HUT_SHP=frames(2))
    found = [(each.key, each.file) for kind in DRAWN_KINDS for obj in mod.objects(kind) for each in missing_art(obj)]
    assert found == [("Image", "CAR.HVA"), ("Cameo", "CARICON.SHP"), ("Image", "PUFF.SHP")]
    assert missing_art(mod_from_text(LISTS + rules, art).object(Kind.VEHICLE, "CAR")) == []


@pytest.mark.parametrize(("keys", "reported"), [("Rate=1", True), ("DemandLoad=yes", False)])
def test_a_loose_sprite_is_shown_but_reported_unless_loaded_on_demand(tmp_path, keys, reported):
    (tmp_path / "puff.shp").write_bytes(frames(4))
    puff = game_mod(tmp_path, art=f"[PUFF]\n{keys}\n").object(Kind.ANIM, "PUFF")
    assert load_artwork(puff).frame_count == 4
    assert ["loose file" in each.message for each in missing_art(puff)] == [True] * reported


@pytest.mark.parametrize(("name", "at_least"), [("cncnet-ts", 30), ("ti-globotech", 30)])
def test_every_frame_that_a_real_mod_names_decodes(corpus, name, at_least):
    mod, found = open_mod(corpus / name), set()
    for obj in (obj for kind in DRAWN_KINDS for obj in mod.objects(kind) if has_artwork(obj)):
        try:
            found.add(load_artwork(obj))
        except NotFound:
            assert missing_art(obj) == []
    for artwork in found:
        if isinstance(artwork, Figure):
            assert artwork.model.picture(artwork.palette, np.eye(3)).width > 10
        else:
            assert sum(part.width for frame in range(artwork.frame_count) for part in artwork.pictures(frame))
    assert len(found) >= at_least
