"""Turns a mod's debris and animations into the inputs of the simulation."""

from dataclasses import replace

from editor.artwork.files import frame_count
from editor.mod.model import GameObject
from editor.parameters.physics import arithmetic_of, has_later_physics, unmodelled_in, value_or
from editor.schema.kinds import TECHNOS, Kind
from editor.simulation.debris.parameters import Debris, Effects
from editor.simulation.integers import truncate
from editor.simulation.playback import Playback
from editor.units import TICKS_PER_MINUTE


def is_thrown(obj: GameObject) -> bool:
    return obj.kind is Kind.VOXEL_ANIM or (obj.kind is Kind.ANIM and (obj["Bouncer"] or obj["IsMeteor"]))


def debris_of(obj: GameObject) -> Debris | None:
    """None for an object that is not thrown."""
    if not is_thrown(obj):
        return None
    debris = Debris(
        arithmetic=arithmetic_of(obj),
        voxel=obj.kind is Kind.VOXEL_ANIM,
        meteor=obj["IsMeteor"],
        elasticity=obj["Elasticity"],
        max_xy_velocity=obj["MaxXYVel"],
        min_z_velocity=obj["MinZVel"],
        effects=_effects(obj),
        unmodelled=tuple(
            key.setting for key in unmodelled_in(obj, *map(obj.follow, ("Warhead", "BounceAnim", "ExpireAnim")))
        ),
    )
    if not debris.voxel:
        return _with_playback(debris, obj)
    slowest, fastest = obj["MinAngularVelocity"], obj["MaxAngularVelocity"]
    if slowest is None or fastest is None:  # The later games' defaults are unknown, so no crash can be told.
        slowest = fastest = slowest or fastest or 0
    return replace(
        debris,
        max_z_velocity=obj["MaxZVel"],
        min_angular_velocity=slowest,
        max_angular_velocity=fastest,
        duration=obj["Duration"],
    )


def playback_of(anim: GameObject, pictures: int | None = None) -> Playback:
    """With RandomRate it takes the second rate, which is the slowest that can be drawn and usually the only one."""
    random_rate = anim["RandomRate"][1]
    return Playback(
        delay=TICKS_PER_MINUTE // random_rate if 0 < random_rate <= TICKS_PER_MINUTE else anim["Rate"],
        start=anim["Start"],
        end=anim["End"],
        loop_start=anim["LoopStart"],
        loop_end=anim["LoopEnd"],
        loop_count=anim["LoopCount"],
        reverse=anim["Reverse"],
        ping_pong=anim["PingPong"],
        pictures=pictures,
    )


def thrown_by(unit: GameObject) -> list[GameObject]:
    """The types of debris that a unit or a structure throws when it is destroyed, or a warhead as it goes off."""
    return list({obj.id: obj for obj in debris_listed(unit) if is_thrown(obj)}.values())


def debris_listed(unit: GameObject) -> list[GameObject]:
    """The list from which its debris is picked, with any repeats."""
    if unit.kind not in (*TECHNOS, Kind.WARHEAD) or most_pieces(unit) <= 0:
        return []
    found = unit.follow_all("DebrisTypes")
    if not found and "DebrisAnims" in unit.keys:
        found = [anim for name in unit["DebrisAnims"] or () if (anim := unit.mod.object(Kind.ANIM, name))]
    return found or settings_with(unit, "MetallicDebris").follow_all("MetallicDebris")


def most_pieces(unit: GameObject) -> int:
    most: int = value_or(unit, "MaxDebris", 0)
    physics = unit.mod.profile.physics
    if not has_later_physics(unit):
        return most
    return int(max(unit["MinDebris"], most if physics.debris_reaches_maximum else most - 1))


def settings_with(obj: GameObject, key: str) -> GameObject:
    """Some games moved a few keys from [AudioVisual] to [General]."""
    general = obj.mod.settings("General")
    return general if key in general.keys else obj.mod.settings("AudioVisual")


def _with_playback(debris: Debris, anim: GameObject) -> Debris:
    playback = playback_of(anim)
    if playback.endless:
        return replace(debris, playback=playback)
    if anim["Next"]:
        # It turns into Next instead of vanishing, and flies on.
        return replace(debris, playback=replace(playback, loop_count=-1), unsimulated=("Next",))
    if not playback.length_known:
        playback = replace(playback, pictures=frame_count(anim))
    in_use = {
        "RandomRate": anim["RandomRate"][0] > anim["RandomRate"][1],
        "RandomLoopDelay": any(anim["RandomLoopDelay"]),
        "Normalized": anim["Normalized"],
    }
    return replace(debris, playback=playback, unsimulated=tuple(key for key, used in in_use.items() if used))


def _effects(obj: GameObject) -> Effects:
    voxel = obj.kind is Kind.VOXEL_ANIM
    is_later, with_wake = has_later_physics(obj), settings_with(obj, "Wake")
    warhead = obj.follow("Warhead")
    return Effects(
        bounce_anim=obj["BounceAnim"],
        bounce_sound=None if is_later and not voxel else value_or(obj, "BounceSound"),
        expire_anim=obj["ExpireAnim"],
        expire_sound=None if is_later else obj["ExpireSound"],
        trailer_anim=obj["TrailerAnim"],
        trailer_separation=0 if voxel else obj["TrailerSeperation"],
        warhead=obj["Warhead"],
        damage=truncate(obj["Damage"]),
        damage_radius=obj["DamageRadius"],
        spawns=obj["Spawns"],
        spawn_count=obj["SpawnCount"],
        seeds_tiberium=obj["IsTiberium"] and (voxel or obj["TiberiumSpawnType"] is not None),
        blast_has_no_reach=is_later and warhead is not None and warhead["CellSpread"] <= 0,
        crater_level=0 if is_later else obj.mod.settings("General")["CraterLevel"],
        wake=with_wake["Wake"],
        wake_section=with_wake.name,
        splashes=obj.mod.settings("CombatDamage")["SplashList"],
        rules_known=any(obj.mod.settings(name).has_section for name in ("AudioVisual", "CombatDamage")),
    )
