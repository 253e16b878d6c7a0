"""Debris results as JSON: the replay of one given launch, and the statistics of all of them."""

from collections.abc import Mapping

from editor.errors import Refusal
from editor.simulation.debris.draws import METEOR_CUTS
from editor.simulation.debris.events import Event
from editor.simulation.debris.launches import one_launch
from editor.simulation.debris.odds import Odds
from editor.simulation.debris.parameters import Debris
from editor.simulation.debris.throws import Throws, record
from editor.simulation.terrain import Terrain

_LARGEST_SINGLE = 3.4e38


def replay(debris: Debris, terrain: Terrain, launch: Mapping[str, object]) -> Throws:
    """Fly the one throw of a scene file's `launch`: `position`, `velocity` and a voxel meteor's `duration_cut`."""
    cut = launch.get("duration_cut", 0)
    if not isinstance(cut, int) or not 0 <= cut < METEOR_CUTS:
        raise Refusal(f'The launch\'s "duration_cut" must be a whole number from 0 to {METEOR_CUTS - 1}.')
    return record(debris, terrain, one_launch(debris, _triple(launch, "position"), _triple(launch, "velocity"), cut))


def replay_fields(throws: Throws) -> dict[str, object]:
    path = throws.path(0)[:, 1:].T.tolist()
    return {
        "frames": [[round(coordinate, 4) for coordinate in position] for position in path],
        "motion": throws.motion(0).astype(int).tolist(),
        "events": [_event_fields(event) for event in throws.events(0)],
    }


def replay_words(throws: Throws) -> str:
    """One line for each event."""
    return "\n".join(map(_event_words, throws.events(0)))


def statistics_fields(odds: Odds) -> dict[str, object]:
    return {
        "strike_share": odds.strike_share,
        "timeout_share": odds.timeout_share,
        "mean_strikes": odds.mean_strikes,
        "mean_frames": odds.mean_frames,
        "mean_distance": odds.mean_distance,
        "p95_distance": odds.p95_distance,
        "landing_strike_share": odds.landing_strike_share,
        "water_share": odds.water_share,
        "cut_off_share": odds.cut_off_share,
        "throws": odds.throws,
        "exact": odds.exact,
    }


def _triple(launch: Mapping[str, object], name: str) -> list[float]:
    match launch.get(name):
        case [int() | float(), int() | float(), int() | float()] as numbers:
            if all(abs(number) < _LARGEST_SINGLE for number in numbers):
                return list(numbers)
    raise Refusal(f'A debris launch needs "{name}", a list of three numbers.')


def _event_fields(event: Event) -> dict[str, object]:
    fields: dict[str, object] = {"frame": event.frame, "type": event.type}
    if event.position is not None:
        fields["position"] = list(event.position)
    if event.damage is not None:
        fields["damage"] = event.damage
    return fields


def _event_words(event: Event) -> str:
    words = f"Frame {event.frame}: {event.type.replace('_', ' ')}"
    words += f" {event.name}" if event.name else ""
    words += f" at {event.position}" if event.position else ""
    return words + (f", {event.damage} damage" if event.damage is not None else "")
