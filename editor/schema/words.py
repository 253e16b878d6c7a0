"""The engine's fixed vocabularies: enum words in stored order, fixed section names and locomotors."""

from typing import NamedTuple

from editor.units import ARMOURS


class Choices(NamedTuple):
    words: tuple[str, ...]
    unknown: str | None = None  # What any other word gives. None is the engine's "no value".


def _words(text: str) -> tuple[str, ...]:
    return tuple(word.replace("~", " ") for word in text.split())


RA2_ARMOUR_COUNT = 11
LANDS = _words("Clear Road Water Rock Wall Tiberium Beach Rough Ice Railroad Tunnel Weeds")
DIFFICULTIES = _words("Easy Normal Difficult")
MISSIONS = _words(
    "Sleep Attack Move QMove Retreat Guard Sticky Enter Capture Harvest Area~Guard Return Stop Ambush Hunt Unload "
    "Sabotage Construction Selling Repair Rescue Missile Harmless Open Patrol"
)
PREREQUISITE_GROUPS = _words("POWER FACTORY BARRACKS RADAR TECH GDIFACTORY NODFACTORY")

ENUMS = {
    "Armor": Choices(ARMOURS, "none"),
    "MovementZone": Choices(
        _words(
            "Normal Crusher Destroyer AmphibiousDestroyer AmphibiousCrusher Amphibious Subterannean Infantry "
            "InfantryDestroyer Fly"
        )
    ),
    "SpeedType": Choices(_words("Foot Track Wheel Hover Winged Float Amphibious Creep")),
    "Land": Choices(LANDS),
    "Pip": Choices(_words("empty green yellow white red blue"), "green"),
    "PipScale": Choices(_words("Ammo Tiberium Passengers Power Charge")),
    "Foundation": Choices(
        _words("1x1 2x1 1x2 2x2 2x3 3x2 3x3 3x5 4x2 3x3Refinery 1x3 3x1 4x3 1x4 1x5 2x6 2x5 5x3 4x4 3x4 6x4 0x0"), "1x1"
    ),
    "Category": Choices(_words("Soldier Civilian VIP Recon AFV IFV LRFS Support Transport AirPower AirLift")),
    "Ability": Choices(
        _words(
            "FASTER STRONGER FIREPOWER SCATTER ROF SIGHT CLOAK TIBERIUM_PROOF VEIN_PROOF SELF_HEAL EXPLODES "
            "RADAR_INVISIBLE SENSORS FEARLESS C4 TIBERIUM_HEAL GUARD_AREA CRUSHER"
        )
    ),
    "SuperWeaponType": Choices(_words("MultiMissile EMPulse Firestorm IonCannon HunterSeeker ChemMissile DropPod")),
    "SystemBehaviour": Choices(_words("Smoke Gas Fire Spark Railgun Web WeakGas")),
    "ParticleBehaviour": Choices(_words("Gas Smoke Fire Spark Railgun Web WeakGas")),
    "Crate": Choices(
        _words(
            "Money Unit HealBase Cloak Explosion Napalm Squad Darkness Reveal Armor Speed Firepower ICBM "
            "Invulnerability Veteran IonStorm Gas Tiberium Pod"
        )
    ),
    "Action": Choices(
        _words(
            "None Move NoMove Enter Self Attack Harvest Select ToggleSelect Capture Repair Sell SellUnit NoSell "
            "NoRepair Sabotage Tote DontUse2 DontUse3 Nuke DontUse4 DontUse5 DontUse6 DontUse7 DontUse8 GuardArea Heal "
            "Damage GRepair NoDeploy NoEnter NoGRepair TogglePower NoTogglePower EnterTunnel NoEnterTunnel EMPulse "
            "IonCannon EMPulseRange ChemBomb PlaceWaypoint NoPlaceWaypoint EnterWaypointMode FollowWaypoint "
            "SelectWaypoint LoopWaypointPath DragWaypoint AttackWaypoint EnterWaypoint PatrolWaypoint DropPod "
            "Rally~To~Point Attack~Support"
        ),
        "None",
    ),
    "Factory": Choices(_words("UnitType InfantryType AircraftType BuildingType Unit Infantry Aircraft Building")),
}

CATEGORY_LONG_NAMES = {
    "vip/agent": "VIP",
    "recon vehicle": "Recon",
    "armored fighting vehicle": "AFV",
    "infantry fighting vehicle": "IFV",
    "indirect fire support": "LRFS",
    "misc. support vehicle": "Support",
    "transport vehicle": "Transport",
    "air combat support": "AirPower",
    "air transport": "AirLift",
}

LOCOMOTORS = {
    **{
        name: f"{{4A58274{digit}-9839-11d1-B709-00A024DDAFD1}}"
        for digit, name in enumerate(_words("Drive Hover Tunnel Walk Drop~pod Fly Teleport"), start=1)
    },
    "Mech": "{55D141B8-DB94-11d1-AC98-006008055BB5}",
    "Jumpjet": "{92612C46-F71F-11d1-AC9F-006008055BB5}",
    "Levitation": "{3DC0B295-6546-11D3-80B0-00902792494C}",
}
