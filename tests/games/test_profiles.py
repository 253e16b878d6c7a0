from editor.games.detection import ENGINES, engine_profiles
from editor.games.profile import FOLDER, load_profile
from editor.games.quirks import Quirk
from editor.mod.editing import set_value
from editor.mod.records import ObjectId
from editor.schema.kinds import Kind
from tests.mods import mod_from_text

RULES = "[ArmorTypes]\n0=paper\n[Warheads]\n0=AP\n[AP]\nModifier.paper=10%\n"
AP = ObjectId(Kind.WARHEAD, "AP")


def test_mods_of_two_games_are_open_at_once_with_different_keys():
    extended, other = (mod_from_text(RULES, engine=engine).get(AP) for engine in ("vinifera", "ra2"))
    assert extended["Modifier.paper"] == 0.1
    assert not other.key("Modifier.paper").is_known
    assert (len(extended["Verses"]), len(other["Verses"])) == (6, 11)


def test_adding_an_armour_adds_its_keys_and_its_word():
    mod = mod_from_text(RULES + "Modifier.glass=5%\n[VehicleTypes]\n0=T\n[T]\nArmor=glass\n", engine="vinifera")
    edited = set_value(mod, ObjectId(Kind.OTHER, "ArmorTypes"), "1", "glass")
    assert ["Modifier.glass" in each.get(AP).keys for each in (mod, edited)] == [False, True]
    assert [each.object(Kind.VEHICLE, "T")["Armor"] for each in (mod, edited)] == ["none", "glass"]


def test_a_profile_holds_only_what_differs_from_its_base():
    retail, patched = load_profile("retail"), load_profile("cncnet")
    assert patched.syntax == retail.syntax and patched.syntax.hashed
    assert retail.has(Quirk.FIXED_WALL_COST) and not patched.has(Quirk.FIXED_WALL_COST)
    assert (retail.lists_read(Kind.WEAPON), patched.lists_read(Kind.WEAPON)) == ([], ["Weapons"])


def test_every_profile_loads_and_every_quirk_is_some_engines():
    profiles = [load_profile(folder.name) for folder in FOLDER.iterdir()]
    assert {quirk for profile in profiles for quirk in profile.quirks} == set(Quirk)
    assert len({profile.label for profile in engine_profiles()}) == len(ENGINES)
