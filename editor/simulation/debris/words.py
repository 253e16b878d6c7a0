"""The odds of debris in a modder's words, for the window and the command line alike."""

from editor.simulation.debris.crashes import missing_for_water
from editor.simulation.debris.draws import tumble_range
from editor.simulation.debris.flight import FRAME_LIMIT, Fate
from editor.simulation.debris.odds import Odds
from editor.simulation.debris.parameters import Debris
from editor.simulation.debris.thresholds import StrikeRange
from editor.units import LEPTONS_PER_CELL
from editor.wording import percent


def outcome(debris: Debris, odds: Odds, frames_per_second: float) -> str:
    """Such as "13% of landings strike and play BounceAnim; the rest settle", then distance, time and other ends."""
    sentences = []
    if odds.cut_off_share < 1:
        sentences.append(_voxel_strikes(debris, odds) if debris.voxel else _animation_landings(debris, odds))
    if odds.cut_off_share == 0:
        cells, seconds = odds.mean_distance / LEPTONS_PER_CELL, odds.mean_frames / frames_per_second
        place = "from its aim" if debris.meteor else "out"
        sentences.append(f"on average it ends {cells:.1f} cells {place} after {seconds:.1f} s")
    sentences += _other_ends(debris, odds)
    return " ".join(f"{sentence[0].upper()}{sentence[1:]}." for sentence in sentences)


def basis(odds: Odds) -> str:
    """Whether the odds are exact or come from a sample."""
    if not odds.exact:
        return f"Estimated from a sample of {odds.throws:,} throws."
    return f"Exact: all {odds.throws:,} possible throws." if odds.throws > 1 else "Exact: there is one possible throw."


def notes(debris: Debris) -> list[str]:
    """What the paths do not show."""
    found, effects = _own_notes(debris), debris.effects
    if effects.blast_has_no_reach and effects.expire_anim and effects.damage:
        found.append(f"{effects.warhead} has no CellSpread, so the last blast hurts next to nothing.")
    return found + [f"Ricochet does not simulate {setting}." for setting in debris.unmodelled]


def _own_notes(debris: Debris) -> list[str]:
    if debris.voxel:
        slowest, fastest = tumble_range(debris)
        rate = f"{slowest:.4g}°" if fastest == slowest else f"{slowest:.4g}° to {fastest:.4g}°"
        ignored = fastest == slowest < debris.max_angular_velocity
        reason = " The game ignores a MaxAngularVelocity that is less than 57 above the minimum." * ignored
        return [f"It spins {rate} a frame.{reason}"]
    found = [f"{key} is not simulated; it changes what happens as the pictures run out." for key in debris.unsimulated]
    if not debris.playback.endless and not debris.playback.length_known:
        found.append("It may vanish in mid-air, as the number of its pictures is unknown. LoopCount=-1 prevents that.")
    return found


def strike_range_sentence(found: StrikeRange | None) -> str:
    if found is None:
        return "No Elasticity makes a landing strike."
    starts = f"Landings start to strike, and so play BounceAnim, at Elasticity {found.starts:g}"
    if found.starts == 0:
        starts = "Landings strike, and so play BounceAnim, even at Elasticity 0"
    sample = "" if found.exact else " (from a sample)"
    return f"{starts}; the share stops rising at {found.levels_off:g}, with {percent(found.top_share)}{sample}."


def _animation_landings(debris: Debris, odds: Odds) -> str:
    share, plays = odds.landing_strike_share, debris.effects.bounce_anim is not None
    if share == 0 and odds.shares[Fate.SETTLED] == 0:
        return "no piece lands"
    if share == 0:
        return "every landing settles" + (", so BounceAnim never plays" if plays else "; none strikes")
    if share == 1:
        return "every landing strikes" + (" and plays BounceAnim" if plays else "")
    return f"{percent(share)} of landings strike{' and play BounceAnim' if plays else ''}; the rest settle"


def _voxel_strikes(debris: Debris, odds: Odds) -> str:
    has_anim = debris.effects.bounce_anim is not None
    if odds.strike_share == 0:
        settles = "settles without striking" if odds.shares[Fate.SETTLED] else "never strikes"
        return settles + (", so BounceAnim never plays" if has_anim else "")
    # The strike that sinks a piece plays nothing.
    plays = " and plays BounceAnim" if has_anim and odds.mean_strikes > odds.shares[Fate.SANK] else ""
    if odds.mean_strikes < 1:
        return f"strikes{plays} in {percent(odds.strike_share)} of throws"
    return f"strikes{plays} " + ("once" if odds.mean_strikes == 1 else f"{odds.mean_strikes:.1f} times")


def _other_ends(debris: Debris, odds: Odds) -> list[str]:
    timeout = "run out of Duration before settling" if debris.voxel else "run out of pictures and vanish in mid-air"
    missing = " and ".join(f"[{section}] {key}" for section, key in missing_for_water(debris))
    ends = [
        (odds.timeout_share, timeout),
        (odds.water_share, "end in water" + (f", which crashes the game without {missing}" if missing else "")),
        (odds.shares[Fate.LEFT_MAP], "are cut off outside the map"),
        (odds.shares[Fate.TOO_LONG], f"are cut off, still flying after {FRAME_LIMIT:,} frames"),
    ]
    return [f"{'all' if share == 1 else percent(share)} {what}" for share, what in ends if share]
