"""A small mod as a sheet."""

from editor.mod.records import ObjectId
from editor.schema.kinds import Kind
from editor.table.figures import Basis
from editor.table.sheet import Sheet
from tests.mods import mod_from_text

RULES = """[VehicleTypes]
0=TANK
1=JEEP
2=VAN
[InfantryTypes]
0=MAN
[AircraftTypes]
0=JET
[Houses]
0=GDI
1=Nod
[TANK]
Name=Heavy Tank
Cost=805 ; dear
Strength=400
Armor=heavy
Owner=GDI
Primary=Gun
TechLevel=2
Weight=50%
Crusher=true
[JEEP]
Cost=1200
Strength=100
Owner=GDI,Nod
Image=TANK
TechLevel=-1
Weight=.5
[VAN]
Name==1+1
Owner=Nod
Mystery=7
[MAN]
Strength=100
Primary=Gun
[JET]
Strength=100
Primary=Gun
[Gun]
Damage=100
ROF=39
Projectile=Shell
Warhead=AP
[Shell]
AA=no
[AP]
Verses=100%,90%,70%,50%,25%
"""
ART = "[TANK]\nTurretOffset=10\nPrimaryFireFLH=100,100,100\n"
TANK, JEEP, VAN = (ObjectId(Kind.VEHICLE, name) for name in ("TANK", "JEEP", "VAN"))


def sheet_of(*kinds, target=TANK, rules=RULES, **more):
    return Sheet(mod_from_text(rules, ART, **more), kinds or (Kind.VEHICLE,), Basis(20, target=target))


def places(sheet, *titles):
    return [(row, sheet.column(title)) for row in sheet.objects for title in titles]


def texts(sheet, title, mod=None):
    sheet = Sheet(mod or sheet.mod, sheet.kinds, sheet.basis)
    return [sheet.cell(*place).text for place in places(sheet, title)]
