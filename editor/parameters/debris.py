"""Turns a mod's debris and animations into the inputs of the simulation."""

from dataclasses import replace

from editor.artwork.files import frame_count
from editor.mod.model import GameObject
from editor.parameters.physics import arithmetic_of, unmodelled_in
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
    return replace(
        debris,
        max_z_velocity=obj["MaxZVel"],
        min_angular_velocity=obj["MinAngularVelocity"],
        max_angular_velocity=obj["MaxAngularVelocity"],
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
    """The types of debris that a unit or a structure can throw when it is destroyed."""
    if unit.kind not in TECHNOS or unit["MaxDebris"] <= 0:
        return []
    found = unit.follow_all("DebrisTypes") or unit.mod.settings("AudioVisual").follow_all("MetallicDebris")
    return list({obj.id: obj for obj in found if is_thrown(obj)}.values())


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
    return Effects(
        bounce_anim=obj["BounceAnim"],
        bounce_sound=obj["BounceSound"],
        expire_anim=obj["ExpireAnim"],
        expire_sound=obj["ExpireSound"],
        trailer_anim=obj["TrailerAnim"],
        trailer_separation=0 if voxel else obj["TrailerSeperation"],
        warhead=obj["Warhead"],
        damage=truncate(obj["Damage"]),
        damage_radius=obj["DamageRadius"],
        spawns=obj["Spawns"],
        spawn_count=obj["SpawnCount"],
        seeds_tiberium=obj["IsTiberium"] and (voxel or obj["TiberiumSpawnType"] is not None),
        crater_level=obj.mod.settings("General")["CraterLevel"],
        wake=obj.mod.settings("AudioVisual")["Wake"],
        splashes=obj.mod.settings("CombatDamage")["SplashList"],
        rules_known=any(obj.mod.settings(name).has_section for name in ("AudioVisual", "CombatDamage")),
    )
