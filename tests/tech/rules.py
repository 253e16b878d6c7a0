"""A small tech tree for two houses."""

from editor.mod.editing import set_values
from editor.schema.kinds import TECHNOS
from tests.mods import mod_from_text

RULES = """
[General]|BaseUnit=MCV|BuildSpeed=.8|PrerequisitePower=PLANT
[Houses]|0=GDI|1=Nod|[GDI]|Multiplay=yes|[Nod]|Multiplay=yes|[Normal]|BuildTime=1
[BuildingTypes]|0=YARD|1=PLANT|2=WORKS|3=DISH|4=LAB|5=SHRINE|6=RUIN
[VehicleTypes]|0=MCV|1=TANK|2=JEEP
[MCV]|TechLevel=-1|Owner=GDI,Nod|DeploysInto=YARD
[YARD]|TechLevel=-1|Owner=GDI,Nod|Factory=BuildingType
[PLANT]|Name=Power Plant|TechLevel=1|Owner=GDI,Nod|Cost=300
[WORKS]|TechLevel=1|Owner=GDI,Nod|Cost=2000|Factory=UnitType|Prerequisite=POWER
[DISH]|TechLevel=1|Owner=GDI,Nod|Cost=1000|Prerequisite=PLANT
[LAB]|TechLevel=1|Owner=GDI|Cost=1500|Prerequisite=DISH
[SHRINE]|TechLevel=1|Owner=Nod|Cost=1200|Prerequisite=DISH
[RUIN]|TechLevel=-1|Owner=GDI,Nod
[TANK]|Name=Big <b>Tank|TechLevel=1|Owner=GDI|Cost=900|Prerequisite=LAB|Speed=6|ROT=5|Sight=12
Locomotor={4A582741-9839-11d1-B709-00A024DDAFD1}
[JEEP]|TechLevel=1|Owner=GDI,Nod|Cost=400|Prerequisite=WORKS
""".replace("|", "\n")


def id_of(mod, name):
    return (mod.type(TECHNOS, name) or mod.settings(name)).id


def edited(mod, *lines):
    """Each line is such as `TANK Cost=5`."""
    parts = [(name, *setting.split("=")) for name, setting in map(str.split, lines)]
    return set_values(mod, [(id_of(mod, name), key, text) for name, key, text in parts])


def small_mod(*lines, engine="opents"):
    return edited(mod_from_text(RULES, engine=engine), *lines)
