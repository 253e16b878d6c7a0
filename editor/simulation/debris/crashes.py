"""Values of one debris type that crash the game, in plain words."""

from editor.errors import Refusal
from editor.fault import Fault
from editor.simulation.debris.draws import sideways_draws, tumble_draws, upward_draws
from editor.simulation.debris.parameters import Debris

_ON_THROW = "crashes the game as soon as a piece is thrown"


def launch_crashes(debris: Debris) -> list[Fault[None]]:
    """The divisions by zero in the launch."""
    found = []
    if sideways_draws(debris) == 0:
        message = f"MaxXYVel={debris.max_xy_velocity:g} {_ON_THROW}. Use 0.5 or more."
        found.append(Fault("debris-sideways-speed", None, ("MaxXYVel",), message, "0.5"))
    if not debris.meteor and upward_draws(debris) == 0:
        found.append(_voxel_upward(debris) if debris.voxel else _animation_upward(debris))
    if debris.voxel and tumble_draws(debris) == 0:
        found.append(_tumble(debris))
    return found


def trailer_crashes(trailer_anim: str | None, separation: int) -> list[Fault[None]]:
    """The division by zero in the first frame of any animation, thrown or not."""
    if trailer_anim is None or separation != 0:
        return []
    message = "TrailerAnim crashes the game on the first frame while TrailerSeperation is 0 or omitted. Use 1 or more."
    return [Fault("trailer-separation", None, ("TrailerSeperation", "TrailerAnim"), message, "1")]


def crashes(debris: Debris) -> list[Fault[None]]:
    """Everything that stops this debris from ever flying."""
    effects = debris.effects
    trailer = [] if debris.voxel else trailer_crashes(effects.trailer_anim, effects.trailer_separation)
    return launch_crashes(debris) + trailer


def refuse_crashes(debris: Debris) -> None:
    if found := crashes(debris):
        raise Refusal(" ".join(crash.message for crash in found))


def missing_for_water(debris: Debris) -> list[tuple[str, str]]:
    """The global sections and keys that are unset, although a piece that ends in water crashes without them."""
    if not debris.effects.rules_known:
        return []
    missing = [] if debris.effects.splashes else [("CombatDamage", "SplashList")]
    return missing if debris.meteor or debris.effects.wake else [*missing, (debris.effects.wake_section, "Wake")]


def _animation_upward(debris: Debris) -> Fault[None]:
    message = (
        f"MinZVel={debris.min_z_velocity:g} {_ON_THROW}, because an animation's MaxZVel is fixed at 3.5. "
        "Use 3.5 or less, or 5.5 or more."
    )
    return Fault("debris-upward-speed", None, ("MinZVel",), message, "5.5")


def _voxel_upward(debris: Debris) -> Fault[None]:
    lowest = f"{debris.min_z_velocity:g}"
    message = f"MinZVel={lowest} with MaxZVel={debris.max_z_velocity:g} {_ON_THROW}. Raise MaxZVel to MinZVel or more."
    return Fault("debris-upward-speed", None, ("MaxZVel", "MinZVel"), message, _at_least(debris.min_z_velocity))


def _tumble(debris: Debris) -> Fault[None]:
    message = (
        f"MinAngularVelocity={debris.min_angular_velocity:g} with MaxAngularVelocity={debris.max_angular_velocity:g} "
        f"{_ON_THROW} (an omitted one counts as -1). Raise MaxAngularVelocity to the minimum or more."
    )
    keys = ("MaxAngularVelocity", "MinAngularVelocity")
    return Fault("debris-tumble", None, keys, message, _at_least(debris.min_angular_velocity))


def _at_least(value: float) -> str:
    """Text for a maximum that is safely above a minimum, however each is rounded. Never 0, which may mean "keep"."""
    return str(int(value) + 1 or 1)
