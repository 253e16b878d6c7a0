"""A case is a small mod in two versions: one with a problem and one without.

In its text `|` is a line end, and `«bad~good»` is where the two versions differ.
"""

import re

from editor.games.detection import ENGINES
from tests.mods import mod_from_text

RETAIL, CNCNET, VINIFERA, OPENTS, RA2, YR, ARES, PHOBOS = ENGINES

DRIVE = "{4A582741-9839-11d1-B709-00A024DDAFD1}"
TANK = "[VehicleTypes]|0=TANK|[TANK]|Strength=100|"
ARMED = TANK + "Primary=Gun|"
SHOT = "[Shell]|Arcing=yes|[AP]|Spread=2|"
GUN = ARMED + SHOT + "[Gun]|Projectile=Shell|Warhead=AP|Range=5|"
SHELL = ARMED + "[Gun]|Projectile=Shell|Warhead=AP|Range=5|Speed=50|[AP]|Spread=2|[Shell]|High=yes|"
WARHEAD = "[Warheads]|0=AP|[AP]|"
BUILDING = "[BuildingTypes]|0=HUT|[HUT]|Strength=100|"
SOLDIER = "[InfantryTypes]|0=MAN|[MAN]|Strength=100|"
ANIMATION = "[Animations]|0=CHIP|1=PUFF|" + TANK + "Explosion=CHIP|"
VOXEL = TANK + "MaxDebris=2|DebrisTypes=TIRE|DebrisMaximums=2|[TIRE]|Elasticity=0.8|"
SYSTEM = "[Particles]|0=Bit|" + TANK + "DamageParticleSystems=Sys|[Sys]|HoldsWhat=Bit|"
WHOLE = (
    "[Houses]|0=GDI|1=Nod|2=Neutral|3=Special|[Easy]|ROF=1|[Normal]|ROF=1|[Difficult]|ROF=1|"
    "[BuildingTypes]|0=BAY|[BAY]|UnitRepair=yes|Factory=UnitType|Owner=GDI|[General]|RepairBay=BAY|"
)


class Case:
    def __init__(self, code, severity, rules="", art="", engine=OPENTS, fixed=False, **more):
        """`fixed` says that the problem has a fix."""
        self.code, self.severity, self.engine, self.fixed = code, severity, engine, fixed
        self.texts = {"rules": rules, "art": art, **more}

    def __repr__(self):
        return self.code

    def mod(self, bad, engine=None):
        side = r"\1" if bad else r"\2"
        texts = {role: re.sub("«(.*?)~(.*?)»", side, text).replace("|", "\r\n") for role, text in self.texts.items()}
        return mod_from_text(engine=engine or self.engine, **texts)
