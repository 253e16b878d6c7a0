from editor.mod.records import ObjectId
from editor.schema.homes import Home
from editor.schema.kinds import Kind
from tests.mods import mod_from_text

RULES = """[VehicleTypes]|0=JEEP|1=HEIR|2=LAST|[JEEP]|Primary=Gun|Image=CAR|[HEIR]|$Inherits=JEEP|Primary=Cannon
[LAST]|$Inherits=HEIR|[Gun]|Projectile=Shell|[Shell]|AirburstWeapon=Gun|[Cannon]|Projectile=Shell|[Spare]|Damage=1
""".replace("|", "\n")
JEEP, HEIR, LAST = (ObjectId(Kind.VEHICLE, name) for name in ("JEEP", "HEIR", "LAST"))
GUN, CANNON, SHELL = ObjectId(Kind.WEAPON, "Gun"), ObjectId(Kind.WEAPON, "Cannon"), ObjectId(Kind.PROJECTILE, "Shell")


def graph(**more):
    return mod_from_text(RULES, "[CAR]\nVoxel=yes\n", "vinifera", **more).references


def test_only_winning_values_are_uses():
    references = graph(firestorm="[JEEP]\nPrimary=Cannon\n")
    assert [(target, key.name) for target, key in references.uses(JEEP)] == [(CANNON, "Primary")]
    assert [user.id for user in references.used_by(GUN)] == [SHELL]
    assert references.mentioners("GUN") == [JEEP, SHELL]


def test_a_section_is_read_by_its_types_or_else_by_a_stray():
    assert graph().readers("CAR", in_art=True) == [JEEP, HEIR, LAST]
    assert graph().readers("CAR", in_art=False) == []
    assert graph().readers("Spare", in_art=False) == [ObjectId(Kind.WEAPON, "Spare")]


def test_heirs_include_the_heirs_of_heirs():
    assert graph().heirs("JEEP", Home.RULES) == ["HEIR", "LAST"]
    assert graph().heirs("JEEP", Home.ART) == []


def test_a_walk_follows_only_the_given_keys_and_ends_on_a_cycle():
    references, keys = graph(), ("Projectile", "AirburstWeapon")
    assert list(references.walk(HEIR)) == [HEIR, CANNON, SHELL, GUN]
    assert list(references.walk(HEIR, ("Primary",))) == [HEIR, CANNON]
    assert [references.in_cycle(one, keys) for one in (CANNON, GUN, SHELL)] == [False, True, True]
    assert not references.in_cycle(GUN, ("Projectile",))
