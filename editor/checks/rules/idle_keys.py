"""Keys that are read, and then never consulted because of the object's other values."""

from collections.abc import Callable, Iterator

from editor.checks.finding import Check, Entry, Finding
from editor.checks.problem import Severity
from editor.games.quirks import Quirk
from editor.mod.conditions import why_idle
from editor.mod.model import GameObject
from editor.parameters.firer import BURST_DELAYS
from editor.parameters.weapon import has_other_effect
from editor.schema.keys import Key
from editor.schema.kinds import Kind
from editor.schema.numbers import read_integer

IDLE = Check("no-effect", Severity.NOTE, "A key has no effect, given the object's other values.")

_TOP_SPEED = 100
_WIDEST_SPREAD = 64
_Rule = tuple[Callable[[GameObject], object], str]


def _is_railgun(obj: GameObject) -> bool:
    return bool(obj["BehavesLike"] == "Railgun")


def _lobs_without_arc(weapon: GameObject) -> bool:
    projectile = weapon.follow("Projectile")
    return bool(weapon["Lobber"] and projectile and not projectile["Arcing"])


def _never_scatters(shot: GameObject) -> bool:
    return shot.mod.profile.has(Quirk.SHELL_SPEED_FROM_RANGE) and not shot["Arcing"]


def _too_fast(obj: GameObject) -> bool:
    return (read_integer(obj.text("Speed") or "") or 0) > _TOP_SPEED


def _burst_gap(place: int) -> _Rule:
    def idle(weapon: GameObject) -> bool:
        return bool(place >= weapon["Burst"] - 1 or weapon["IsRailgun"] or has_other_effect(weapon))

    return idle, f"It needs Burst={place + 2} or more, on a weapon with no beam, flame or sparks."


# Of the many keys that the game never uses, those that a modder is likely to try. The form dims the others.
_OFTEN_TRIED = frozenset({"Proximity", "Spawns", "StartFrame", "NumLoopFrames", "HomingScatter", "MissileSpeedVar"})
_ON_RAILGUN = (_is_railgun, "A railgun's trail does not use it.")
# What the catalogue's conditions cannot say: when each key is idle, and why.
_RULES: dict[tuple[Kind, str], _Rule] = {
    (Kind.WEAPON, "Lobber"): (_lobs_without_arc, "It only tilts the barrel unless the projectile is Arcing."),
    (Kind.WEAPON, "Speed"): (_too_fast, f"The game reads anything above {_TOP_SPEED} as {_TOP_SPEED}."),
    **{(Kind.WEAPON, name): _burst_gap(place) for place, name in enumerate(BURST_DELAYS)},
    (Kind.PROJECTILE, "Inaccurate"): (_never_scatters, "Only an Arcing projectile scatters."),
    (Kind.PROJECTILE, "Floater"): (lambda shot: shot["ROT"] > 0, "A homing projectile does not fall."),
    (Kind.PROJECTILE, "Elasticity"): (lambda shot: not shot["Bouncy"], "Without Bouncy=yes it never rebounds."),
    (Kind.WARHEAD, "Spread"): (
        lambda warhead: warhead.mod.profile.has(Quirk.DAMAGE_BY_SPREAD) and warhead["Spread"] > _WIDEST_SPREAD,
        f"At {_WIDEST_SPREAD} the damage is already full over the whole blast.",
    ),
    (Kind.ANIM, "IsTiberium"): (lambda anim: not anim["TiberiumSpawnType"], "It needs TiberiumSpawnType."),
    (Kind.PARTICLE_SYSTEM, "Lifetime"): _ON_RAILGUN,
    (Kind.PARTICLE, "NextParticle"): _ON_RAILGUN,
    (Kind.PARTICLE, "Image"): _ON_RAILGUN,
}


def may_be_idle(kind: Kind, key: Key) -> bool:
    if key.name.startswith("MuzzleFlash"):  # Stock art gives ten to most houses, however few can occupy them.
        return False
    return bool(key.when) or key.name in _OFTEN_TRIED or (kind, key.name) in _RULES


def check_effect(entry: Entry, reasons: dict[tuple[str, str], str | None]) -> Iterator[Finding]:
    """`reasons` keeps the object's answer for each condition, as many keys share one."""
    obj, key = entry.obj, entry.key
    if (condition := (key.when, key.group)) not in reasons:
        reasons[condition] = why_idle(obj, key)
    reason = reasons[condition]
    if reason is None and (rule := _RULES.get((obj.kind, key.name))) and rule[0](obj):
        reason = f"No effect. {rule[1]}"
    if reason and entry.wins and obj.as_read(key) != obj.default(key):
        yield IDLE.at(entry, f"{entry}: {reason}")
