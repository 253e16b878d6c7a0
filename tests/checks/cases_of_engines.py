"""Cases for the checks that hold only for some games or engines. `MENDED` names an engine that is free of the fault."""

from tests.checks.cases import (
    ANIMATION,
    ARES,
    BUILDING,
    CNCNET,
    GUN,
    OPENTS,
    PHOBOS,
    RA2,
    RETAIL,
    SHELL,
    SHOT,
    SOLDIER,
    TANK,
    VINIFERA,
    VOXEL,
    WARHEAD,
    WHOLE,
    YR,
    Case,
)

WEAPON = SHOT + "[Gun]|Projectile=Shell|Warhead=AP|Range=5|"
PLANE = "[AircraftTypes]|0=JET|[JET]|Strength=100|"
BLAST = TANK + "Primary=Gun|[Gun]|Projectile=Shell|Warhead=AP|Range=5|[Shell]|Arcing=yes|[AP]|Wall=yes|"
BOMBLET = "[Bomblet]|Projectile=Pebble|Warhead=AP|Range=2|[Pebble]|Arcing=yes|"
HOUSES = "[Houses]|0=GDI|1=Nod|"
COUNTRY = "[Countries]|0=Land|[Land]|Side=Ours|"
FANS = "[Animations]|0=FAN|1=HURT|"
FAN = "[FAN]|LoopEnd=6|"
JUMPJET = "Locomotor={92612C46-F71F-11d1-AC9F-006008055BB5}|"
YARD = BUILDING + "ConstructionYard=yes|Factory=BuildingType|"
TWO_HUTS = "[BuildingTypes]|0=HUT|1=RUIN|[RUIN]|Strength=100|[HUT]|Strength=100|"
TURRETS = TANK + "TurretCount=1|Weapon1=Gun|"

CASES = [
    Case("listed-as-two-kinds", "warning", BUILDING + "[TerrainTypes]|0=«HUT~TREE»|"),
    Case("side-contradicts-list", "warning", HOUSES + "[Sides]|A=GDI|B=Nod|[Nod]|Side=«A~B»|", fixed=True),
    Case(
        "too-many-overlays",
        "warning",
        "[OverlayTypes]|" + "".join(f"{n}=T{n}|" for n in range(255)) + "«255=X|~»",
        engine=ARES,
    ),
    Case("armed-harvester", "warning", TANK + "Harvester=«yes~no»|Primary=Gun|" + WEAPON, engine=RETAIL),
    Case(
        "spawner-without-spawns",
        "crash",
        PLANE + TANK + "«~Spawns=JET|»Primary=Gun|" + WEAPON + "Spawner=yes|",
        engine=VINIFERA,
    ),
    Case(
        "modifier-not-inherited",
        "warning",
        WARHEAD + "$Inherits=P|«~Modifier.wood=5%|»[P]|Modifier.wood=5%|",
        engine=VINIFERA,
    ),
    Case(
        "voxel-damage-without-warhead",
        "crash",
        "[AP]|Spread=1|" + VOXEL + "Damage=5|DamageRadius=50|«~Warhead=AP|»",
        engine=RETAIL,
    ),
    Case("start-counts-twice", "warning", ANIMATION, "[CHIP]|Next=PUFF|[PUFF]|Start=«4~0»|"),
    Case("no-fire-animation", "crash", WHOLE + "[BuildingTypes]|0=HUT|[AudioVisual]|SmallFire=PUFF|«~LargeFire=PUFF|»"),
    Case(
        "no-aircraft-explosion",
        "crash",
        "[AircraftTypes]|0=JET|[Warheads]|0=HE|[CombatDamage]|C4Warhead=HE|[HE]|Spread=2|«~AnimList=PUFF|»",
    ),
    Case(
        "no-fire-animation",
        "crash",
        WHOLE + ANIMATION + "[AudioVisual]|LargeFire=PUFF|«~SmallFire=PUFF|»",
        "[CHIP]|Scorch=yes|",
    ),
    Case("runaway-fire", "warning", ANIMATION + "[AudioVisual]|SmallFire=PUFF|", "[PUFF]|Scorch=«yes~no»|"),
    Case("animation-never-ends", "note", ANIMATION, "[CHIP]|Rate=«901~900»|"),
    Case("animation-never-ends", "note", ANIMATION, "[CHIP]|PingPong=«yes~no»|"),
    Case("animation-never-ends", "note", ANIMATION, "[CHIP]|Next=«CHIP~PUFF»|"),
    Case("animation-never-ends", "note", ANIMATION, "[CHIP]|LoopCount=3|RandomLoopDelay=«-5~1»,5|"),
    Case("animation-leaves-file", "note", ANIMATION, "[CHIP]|Reverse=yes|Next=PUFF|[PUFF]|Reverse=«no~yes»|"),
    Case("animation-leaves-file", "note", ANIMATION, "[CHIP]|PingPong=yes|LoopCount=-1|Start=«2~0»|"),
    Case("buildable-yard", "warning", HOUSES + YARD + "Owner=GDI|TechLevel=«1~-1»|", engine=RETAIL, fixed=True),
    Case("buildable-yard", "warning", COUNTRY + YARD + "Owner=Land|TechLevel=«1~-1»|", engine=YR, fixed=True),
    Case("launcher-not-read", "warning", BUILDING + "ICBMLauncher=«yes~no»|", engine=CNCNET),
    Case(
        "deployed-without-owner",
        "note",
        HOUSES + TANK + "Owner=GDI|DeploysInto=HUT|" + BUILDING + "Crewed=yes|«~Owner=GDI|»",
        fixed=True,
    ),
    Case(
        "damaged-loop-without-start",
        "warning",
        FANS + BUILDING,
        "[HUT]|ActiveAnim=FAN|ActiveAnimDamaged=HURT|" + FAN + "[HURT]|Image=FAN|LoopStart=6|«~Start=6|»",
        fixed=True,
    ),
    Case(
        "not-read-from-image",
        "warning",
        FANS + BUILDING + "Image=BARN|",
        FAN + "[BARN]|ProductionAnim=FAN|ProductionAnimX=5|«~[HUT]|ProductionAnimX=5|»",
        fixed=True,
    ),
    Case(
        "production-animation-idle",
        "warning",
        FANS + BUILDING + "Factory=UnitType|«~WeaponsFactory=yes|»",
        FAN + "[HUT]|ProductionAnim=FAN|",
        engine=RETAIL,
    ),
    Case("short-verses", "crash", WARHEAD + "Verses=1%,1%,1%,1%,1%«~,1%,1%,1%,1%,1%,1%»|", engine=YR, fixed=True),
    Case(
        "reset-by-layer",
        "warning",
        WARHEAD + "Verses=" + "5%," * 10 + "5%|",
        engine=YR,
        map="[AP]|Wall=yes|«~Verses=" + "5%," * 10 + "5%|»",
        fixed=True,
    ),
    Case("broken-split", "crash", SHELL + "ShrapnelCount=«2~0»|ShrapnelWeapon=Bomblet|" + BOMBLET, engine=YR),
    Case(
        "broken-split",
        "crash",
        SHELL + "Airburst=yes|AirburstWeapon=Bomblet|" + BOMBLET + "«~[WeaponTypes]|0=Bomblet|»",
        engine=ARES,
        fixed=True,
    ),
    Case("cell-spread-too-wide", "crash", BLAST + "CellSpread=«11.5~11»|", engine=YR, fixed=True),
    Case("temporal-spread", "crash", BLAST + "Temporal=yes|CellSpread=«1~0»|", engine=PHOBOS, fixed=True),
    Case(
        "healing-animation-crash", "crash", BLAST.replace("Range", "Damage=«-1~1»|Range") + "AnimList=PUFF|", engine=YR
    ),
    Case("aircraft-railgun", "crash", PLANE + "Primary=Gun|" + WEAPON + "IsRailgun=«yes~no»|", engine=YR),
    Case("aircraft-fire-once", "crash", PLANE + "Primary=Gun|" + WEAPON + "FireOnce=«yes~no»|", engine=ARES),
    Case("zero-spawn-delay", "crash", PLANE, FAN + "[JET]|Trailer=FAN|SpawnDelay=«0~1»|", engine=YR, fixed=True),
    Case(
        "make-infantry-past-list",
        "crash",
        SOLDIER + ANIMATION + "[General]|AnimToInfantry=MAN|",
        "[CHIP]|MakeInfantry=«1~0»|",
        engine=YR,
    ),
    Case("zero-walk-rate", "crash", TANK + "WalkRate=«0~1»|", engine=RA2, fixed=True),
    Case("zero-wobbles", "crash", TANK + JUMPJET + "JumpjetWobbles=0|«~JumpjetNoWobbles=yes|»", engine=YR, fixed=True),
    Case("yard-without-ai-build", "warning", YARD + "«~AIBuildThis=yes|»", engine=YR, fixed=True),
    Case("spotlight", "crash", BUILDING + "HasSpotlight=«yes~no»|", engine=YR, fixed=True),
    Case(
        "repairing-air-factory",
        "crash",
        BUILDING + "UnitRepair=yes|Factory=«Aircraft~Unit»Type|",
        engine=ARES,
        fixed=True,
    ),
    Case("too-many-weapons", "crash", TURRETS + "WeaponCount=«16~15»|" + WEAPON, engine=RA2),
    Case("too-many-weapons", "crash", TURRETS + "WeaponCount=«19~18»|" + WEAPON, engine=YR),
    Case("too-many-weapons", "crash", TANK + "WeaponStages=«7~6»|", engine=PHOBOS),
    Case("second-palette", "crash", TWO_HUTS, "[HUT]|Palette=lib|[RUIN]|Palette=«own~lib»|", engine=RA2),
    Case(
        "rubble-foundation",
        "crash",
        TWO_HUTS + "Rubble.Destroyed=RUIN|",
        "[HUT]|Foundation=2x2|[RUIN]|Foundation=«1x2~2x2»|",
        engine=ARES,
    ),
    Case("inheritance-cycle", "crash", TANK + "$Inherits=P|[P]|Cost=1|«$Inherits=TANK|~»", engine=PHOBOS),
    Case(
        "parent-further-down",
        "warning",
        "«~[P]|Cost=1|»[VehicleTypes]|0=A|[A]:[P]|Strength=1|«[P]|Cost=1|~»",
        engine=ARES,
    ),
    Case("endless-debris", "crash", VOXEL.replace("Maximums=2", "Maximums=«0~2»"), engine=YR),
    Case(
        "strength-below-repair-step",
        "warning",
        BUILDING + "Cost=5|[General]|RepairStep=«101~100»|",
        engine=YR,
        fixed=True,
    ),
    Case(
        "temporal-garrison",
        "warning",
        SOLDIER + "Occupier=yes|OccupyWeapon=Gun|" + WEAPON.replace("Spread=2", "Temporal=«yes~no»"),
        engine=YR,
    ),
    Case("unread-weapon-slot", "warning", TANK + "«~TurretCount=1|»WeaponCount=1|Weapon1=Gun|" + WEAPON, engine=YR),
    Case(
        "unread-weapon-slot", "warning", TANK + "«~MultiWeapon=yes|»WeaponCount=1|Weapon1=Gun|" + WEAPON, engine=PHOBOS
    ),
    Case("unread-weapon-slot", "note", TURRETS + "WeaponCount=1|«Primary=Gun|~»" + WEAPON, engine=YR),
    Case("turret-key-outside-fv", "warning", "[VehicleTypes]|0=«TANK~FV»|[«TANK~FV»]|FlakTurretWeapon=1|", engine=YR),
    Case("nobody-fits", "warning", TANK + "Passengers=2|«~SizeLimit=1|»", engine=YR, fixed=True),
    Case("too-many-occupants", "warning", BUILDING + "MaxNumberOccupants=«11~10»|", engine=ARES),
    Case("unknown-word", "warning", TANK + "Armor=«hevy~heavy»|", engine=YR, fixed=True),
    Case("unknown-word", "warning", TANK + "SpeedType=«Trak~Track»|", engine=YR, fixed=True),
    Case("list-too-long", "warning", COUNTRY + TANK + "Owner=Land«" + ",Land" * 30 + "~»|", engine=YR),
    Case("id-too-long", "warning", "[VehicleTypes]|0=" + "A" * 24 + "«B~»|", engine=ARES),
    Case(
        "unknown-name",
        "warning",
        FANS + TANK + "AttachEffect.Animation=«HURTT~HURT»|",
        engine=PHOBOS,
        fixed=True,
    ),
    Case("missing-weapon", "crash", GUN.replace("Primary=Gun", "ElitePrimary=«Gnu~Gun»"), engine=YR),
    Case("missing-weapon", "warning", TANK + "TechLevel=-1|Primary=«X~Gun»|" + WEAPON, engine=ARES),
]

MENDED = {
    ("too-many-overlays", ARES): PHOBOS,
    ("voxel-damage-without-warhead", RETAIL): CNCNET,
    ("armed-harvester", RETAIL): OPENTS,
    ("buildable-yard", YR): ARES,
    ("launcher-not-read", CNCNET): VINIFERA,
    ("production-animation-idle", RETAIL): CNCNET,
    ("reset-by-layer", YR): ARES,
    ("cell-spread-too-wide", YR): ARES,
    ("healing-animation-crash", YR): ARES,
    ("aircraft-railgun", YR): ARES,
    ("spotlight", YR): ARES,
    ("repairing-air-factory", ARES): YR,
    ("too-many-weapons", YR): ARES,
    ("second-palette", RA2): ARES,
    ("turret-key-outside-fv", YR): ARES,
    ("too-many-occupants", ARES): PHOBOS,
    ("list-too-long", YR): ARES,
}
