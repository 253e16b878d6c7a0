import pytest

from editor.artwork.loading import load_artwork, load_cameo
from editor.errors import Refusal
from editor.folders import SAMPLE_MOD
from editor.mod.history import Edit
from editor.mod.records import ObjectId
from editor.operations.cloning import clone
from editor.operations.importing import Import, Standing
from editor.operations.own_art import make_own_art
from editor.schema.kinds import Kind
from editor.storage.opening import open_mod
from editor.storage.saving import save
from editor.storage.unsaved_diff import hunks_between, reverted
from tests.mods import mod_from_text, text_of
from tests.operations.comparing import changes, undoes, values_of

TANK, GUN = ObjectId(Kind.VEHICLE, "TANK"), ObjectId(Kind.WEAPON, "Gun")
ART, BOOM = ObjectId(Kind.ART, "TANK"), ObjectId(Kind.SOUND, "BOOM")
LISTED = "[VehicleTypes]\n0=TANK\n\n"
THEIRS = {
    "rules.ini": LISTED + "[TANK]\nTurret=yes\nPrimary=Gun\n[Gun]\nDamage=9\nReport=BOOM,PING\n",
    "art.ini": "[TANK]\nVoxel=yes\nCameo=PIC\n",
    "sound.ini": "[SoundList]\n0=BOOM\n1=PING\n[BOOM]\nPriority=7 ;loud\n",
    **{name: f"their {name}" for name in ("tank.vxl", "tank.hva", "TankTur.vxl", "pic.shp", "boom.aud", "other.vxl")},
}
EMPTY = {"rules.ini": "[General]\nName=Mine\n", "art.ini": "[X]\nA=1\n", "sound.ini": "[SoundList]\n0=PING\n"}
CLASHING = {
    "rules.ini": LISTED + "[TANK]\nPrimary=Gun\n[Gun]\nDamage=1\nReport=BOOM\n",
    "art.ini": THEIRS["art.ini"],
    "sound.ini": "[SoundList]\n0=BOOM\n1=PING\n[BOOM]\nPriority=1\n",
    **dict.fromkeys(("Tank.Vxl", "PIC.SHP", "BOOM.AUD"), "mine"),
}


@pytest.fixture
def folder(tmp_path_factory):
    def opened(files):
        path = tmp_path_factory.mktemp("mod")
        for name, text in files.items():
            (path / name).write_bytes(text.encode())
        return open_mod(path)

    return opened


def bring_over(mod, source, object_id):
    return Import(mod, source, object_id).outcome()


def test_an_object_comes_over_as_one_section_with_what_the_mod_lacks():
    rules = LISTED + "[Base]\nSight=6\n[TANK]\n$Inherits=Base\nCost=1\nPrimary=Gun\n[Gun]\nWarhead=AP\n[AP]\nSpread=1\n"
    source = mod_from_text(rules, "[TANK]\nVoxel=yes\n", "vinifera", firestorm="[TANK]\nCost=2 ;dear\n")
    mod = mod_from_text("[Warheads]\n0=AP\n[AP]\nSpread=9\n", engine="vinifera")
    outcome = bring_over(mod, source, TANK)
    assert values_of(outcome.mod.get(TANK)) == values_of(source.get(TANK))
    assert "[TANK]\nCost=2 ;dear\nSight=6\nPrimary=Gun\n" in text_of(outcome.mod)
    assert outcome.mod.get(GUN).follow("Warhead")["Spread"] == 9
    assert "keeps its own AP" in outcome.warnings[-1]


def test_an_object_that_comes_over_replaces_its_namesake_in_every_layer():
    mod = mod_from_text(LISTED + "[TANK]\nCost=1\nROT=2\n\n[X]\nA=1\n", firestorm="[TANK]\nSight=3\n")
    result = bring_over(mod, mod_from_text(LISTED + "[TANK]\nCost=7\n"), TANK).mod
    assert (text_of(result), text_of(result, "firestrm.ini")) == (LISTED + "[TANK]\nCost=7\n\n[X]\nA=1\n", "")


def test_it_does_not_replace_the_section_of_another_kind():
    mod = mod_from_text("[Warheads]\n0=TANK\n[TANK]\nSpread=1\n")
    with pytest.raises(Refusal, match="belongs to the warhead"):
        bring_over(mod, mod_from_text(LISTED + "[TANK]\nCost=7\n"), TANK)


def _encoded(text, encoding):
    mod = mod_from_text(text.encode(encoding))
    return mod.with_options(mod.options._replace(encodings={"rules.ini": encoding}))


def test_text_comes_over_in_the_encoding_of_its_new_file():
    source = _encoded(LISTED + "[TANK]\nName=Танк\nCost=1 ;цена\n", "cp1251")
    assert "Name=Танк\nCost=1 ;цена\n" in text_of(bring_over(_encoded("[A]\nB=1\n", "utf-8"), source, TANK).mod)
    with pytest.raises(Refusal, match="Name=Танк cannot be copied"):
        bring_over(_encoded("[A]\nB=1\n", "cp1252"), source, TANK)
    outcome = bring_over(_encoded("[A]\nB=1\n", "cp1252"), _encoded(LISTED + "[TANK]\nCost=1 ;цена\n", "cp1251"), TANK)
    assert "[TANK]\nCost=1\n" in text_of(outcome.mod)
    assert "left out" in outcome.warnings[0]


def test_sounds_and_files_come_along_and_are_written_only_at_the_save(folder):
    mod = folder(EMPTY)
    outcome = bring_over(mod, folder(THEIRS), TANK)
    result = outcome.mod
    assert text_of(result, "sound.ini") == "[SoundList]\n0=PING\n1=BOOM\n\n[BOOM]\nPriority=7 ;loud\n"
    assert set(result.pending) == {"TANK.VXL", "TANK.HVA", "TANKTUR.VXL", "PIC.SHP", "BOOM.AUD"}
    assert "PIC.SHP loose" in outcome.warnings[0]
    assert undoes(mod, result)
    assert not Edit.between(mod, result).inverted().applied_to(result).pending
    assert len(list(mod.folder.iterdir())) == len(EMPTY)
    save(result, mod)
    assert (mod.folder / "TANKTUR.VXL").read_text() == "their TankTur.vxl"


def test_keeping_mine_changes_nothing_of_mine(folder):
    mod = folder(CLASHING)
    plan = Import(mod, folder(THEIRS), TANK)
    assert [plan.standings[one] for one in (TANK, ART, GUN, BOOM)] == [Standing.DIFFERS] * 4
    result = plan.outcome("NEW").mod
    assert (changes(mod, result), result.pending) == ({}, {})


def test_taking_theirs_replaces_the_sections_but_never_a_file(folder):
    mod = folder(CLASHING)
    outcome = Import(mod, folder(THEIRS), TANK).outcome("TANK", {one: one.name for one in (ART, GUN, BOOM)})
    assert outcome.mod.get(GUN)["Damage"] == 9
    assert text_of(outcome.mod, "sound.ini").split("[BOOM]")[1:] == ["\nPriority=7 ;loud\n"]
    assert not outcome.mod.pending
    assert "keeps its own TANK.VXL, PIC.SHP and sample BOOM" in " ".join(outcome.warnings)


def test_renaming_gives_the_copies_files_of_their_own(folder):
    mod = folder(CLASHING)
    outcome = Import(mod, folder(THEIRS), TANK).outcome("NEW", {ART: "NEW", GUN: "Gun2", BOOM: "BOOM2"})
    copy = outcome.mod.get(outcome.id)
    assert (copy["Cameo"], copy.follow("Primary")["Report"]) == ("NEWICON", ("BOOM2", "PING"))
    assert set(outcome.mod.pending) == {"NEW.VXL", "NEW.HVA", "NEWTUR.VXL", "NEWICON.SHP", "BOOM2.AUD"}
    assert (outcome.mod.pending["BOOM2.AUD"], changes(mod, outcome.mod)) == (b"their boom.aud", {})


def test_a_child_whose_id_belongs_to_another_kind_is_renamed(folder):
    mod = folder(EMPTY | {"rules.ini": "[Warheads]\n0=Gun\n[Gun]\nSpread=1\n"})
    assert bring_over(mod, folder(THEIRS), TANK).mod.get(TANK).follow("Primary")["Damage"] == 9


def test_a_name_that_is_a_path_is_never_written(folder):
    outcome = Import(folder(EMPTY), folder(THEIRS), TANK).outcome("NEW", {ART: "../NEW"})
    assert set(outcome.mod.pending) == {"PIC.SHP"}
    assert "no file can be called ../NEW.VXL" in " ".join(outcome.warnings)


def test_a_file_that_appears_before_the_save_stays_and_the_new_one_can_be_reverted(folder):
    mod = folder(EMPTY)
    result = bring_over(mod, folder(THEIRS), TANK).mod
    (mod.folder / "pic.shp").write_text("mine")
    with pytest.raises(Refusal, match="has appeared"):
        save(result, mod)
    assert len(list(mod.folder.iterdir())) == len(EMPTY) + 1
    save(reverted(mod, result, [hunk for hunk in hunks_between(mod, result) if hunk.file == "PIC.SHP"]), mod)
    assert ((mod.folder / "pic.shp").read_text(), (mod.folder / "TANK.VXL").exists()) == ("mine", True)


def test_a_building_is_copied_for_every_theater(folder):
    art = "[GAHUT]\nNewTheater=yes\nBuildup=GAHUTMK\n"
    pictures = {f"{name}.SHP": name for name in ("GAHUT", "GTHUT", "GTHUTMK")}
    mod = folder({"rules.ini": "[BuildingTypes]\n0=GAHUT\n[GAHUT]\nCost=1\n", "art.ini": art, **pictures})
    result = clone(mod, ObjectId(Kind.BUILDING, "GAHUT"), "NABOX", {ObjectId(Kind.ART, "GAHUT"): "NABOX"}, files=True)
    assert result.mod.pending == {"NTBOX.SHP": b"GTHUT", "NABOX.SHP": b"GAHUT", "NTBOXMK.SHP": b"GTHUTMK"}


def test_copied_art_is_drawn_before_the_save():
    mod = open_mod(SAMPLE_MOD)
    for outcome in clone(mod, TANK, "NEW", {ART: "NEW"}, files=True), make_own_art(mod, TANK, "NEW", files=True):
        copy = outcome.mod.get(outcome.id)
        assert [vxl.label for vxl, _ in load_artwork(copy).parts][:2] == ["NEW.VXL", "NEWTUR.VXL"]
        assert copy["Cameo"] == "NEWICON"
        assert load_cameo(copy)


def test_what_the_mod_lacks_is_told_apart_from_its_other_defaults():
    rules = "[General]\nMyEffectivenessCoefficientDefault=5\n[Houses]\n0=GDI\n" + LISTED + "[TANK]\nOwner=GDI\n"
    lacking, *_, defaults = bring_over(mod_from_text("[General]\nName=Mine\n"), mod_from_text(rules), TANK).warnings
    assert "read TANK's Owner differently" in lacking
    assert defaults.endswith("not set: MyEffectivenessCoefficient.")
