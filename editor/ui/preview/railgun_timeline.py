"""A railgun's firing timeline: ROF against the trail, for a vehicle and for a structure with ammunition."""

from collections.abc import Iterator

from editor.simulation.reload import Firer, FirerKind, Reload, delay, interval
from editor.ui.preview.picture import Bar, Chart

FEWEST_SHOTS, MOST_SHOTS = 3, 5


def timeline(reload: Reload, ammo: int) -> Chart:
    if reload.effect_frames is None:
        return Chart("No timeline: the trail has no known end", bars=[Bar("ROF", 0, max(reload.rof, 0))])
    shots = min(max(ammo, FEWEST_SHOTS), MOST_SHOTS)
    bars = [
        *_bars("Vehicle", reload, Firer(), shots),
        *_bars(f"Structure, Ammo={ammo}", reload, Firer(FirerKind.STRUCTURE, ammo), shots),
    ]
    return Chart("Shot after shot: the longer wait (▸) sets the pace", bars=bars)


def _bars(name: str, reload: Reload, firer: Firer, shots: int) -> Iterator[Bar]:
    start, trail = 0, reload.effect_frames or 0
    for shot in range(1, shots + 1):
        wait = max(delay(reload, firer, shot, draw=0), 0)
        for row, frames, leads in (("reload", wait, wait > trail), ("trail", trail, wait <= trail)):
            label = f"▸ {frames:,}" if leads else f"{frames:,}"
            yield Bar(f"{name}: {row}", start, start + frames, label, "main" if leads else "muted")
        start += interval(wait, reload, firer)
