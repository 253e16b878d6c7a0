"""Keys that the catalogue lacks and that are no slips: those of engine extensions and of tools.

Vinifera's are from its manual, "New Features and Enhancements". Under Vinifera a key not listed here is only a note.
"""

from editor.games.detection import INHERITS, Engine
from editor.mod.layers import CLIENT_INHERITS


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


_VINIFERA = _names("""
    AILegalTarget ActionOutOfRange AdvancedPowerPlant AffectsAllies BuildTimeCost CanPassiveAcquire CanRetaliate
    CanShakeScreen CloakSound CombatLightSize CrewCount CurleyShuffle CursorAttack CursorStayAttack DamageToInfantry
    DeleteOnSuicide DontScore EBoltColor1 EBoltColor2 EBoltColor3 EBoltDeviation EBoltIterations EBoltLifetime
    EBoltSegmentCount EngineerChance EnterTransportSound FilterFromBandBoxSelection ForceBigCraters ForceFire
    GateDownSound GateUpSound HideIfNoTiberium HunterSeeker IceStrength IdleFrames IdleRate ImmuneToEMP IsElectricBolt
    IsLightEnabled Layer LeaveTransportSound MaxFreeRefineryDistanceBias MaxRandomSpawnOffset Mechanic MinDamage
    MissileSpawn NoSpawnAlt NumParticles OmniHealer Organic Overlay PassiveAcquire PipDrawOrder PipIndex PipWrap
    PowerTurbine ProduceCashAmount ProduceCashBudget ProduceCashDelay ProduceCashResetOnCapture ProduceCashStartup
    ProduceCashStartupOneTime RegularPowerPlant ReloadRate Retaliate SecondSpawnOffset ShakeXhi ShakeXlo ShakeYhi
    ShakeYlo Soylent SpawnDelay SpawnLogicRate SpawnRegenRate SpawnReloadRate SpawnSpawnRate Spawned Spawner Spawns
    SpawnsNumber SpawnsParticle SpecialPipIndex StartIdleFrame Suicide ToolTipColor Torpedo Totable
    TransformRequiresFullCharge TransformsInto UIColor UncloakSound UseSlopes VoiceCapture VoiceDeploy VoiceEnter
    VoiceHarvest WalkRate WallAbsoluteDestroyer WaterAlt WeedPipIndex ZAdjust
    MinSpreadStage SpreadSpawnStage Variety LightVisibility LightIntensity LightRedTint LightGreenTint LightBlueTint
""")
_VINIFERA_BY_ARMOUR = ("Modifier.", "ForceFire.", "Retaliate.", "PassiveAcquire.")
# Seen in the CnCNet package and in mods that run on its patches.
_CNCNET = _names("""
    ActsLike BeaconsEnabled DetectBeaconVoice EMPImmune IsVehicleTransport MaxBeacons PlaceBeaconSound PlaceBeaconVoice
    SPBeacons ScrapExplosion ShowTimer TooBigForCarryalls UnitSelfHealRepairStep
""")

FOR_TOOLS = frozenset({INHERITS, CLIENT_INHERITS, "FSName", "EditorCategory"})  # The last two: the map editors'.
ROCKET_LOCOMOTOR = "{B7B49766-E576-11d3-9BD9-00104B972FE8}"


def extension_of(key: str) -> Engine | None:
    """The engine extension that adds a key."""
    if key in _VINIFERA or key.startswith(_VINIFERA_BY_ARMOUR):
        return Engine.VINIFERA
    return Engine.CNCNET if key in _CNCNET else None
