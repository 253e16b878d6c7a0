"""Firing timelines: when each shot comes, and what the firer waits for in between."""

from collections.abc import Iterator

from editor.previews.picture import Bar, Chart, Ink
from editor.simulation.reload import Firer, FirerKind, Reload, delay, interval
from editor.wording import counted

FEWEST_SHOTS, MOST_SHOTS = 3, 5
MOST_BURST_SHOTS = 24
TITLE = "Shot after shot"
INKS: dict[str, Ink] = {"ROF": "second", "trail": "main"}


def reload_timeline(name: str, reload: Reload, firer: Firer) -> Chart:
    """Two cycles of bursts and salvos, with the middle one of each random delay."""
    row = f"Typical waits between the shots of {name}"
    bars, start = [Bar(row, 0, 0, ink="text")], 0
    for shot in range(1, min(max(2 * reload.burst, 2 * firer.salvo, FEWEST_SHOTS), MOST_BURST_SHOTS) + 1):
        frames = interval(delay(reload, firer, shot, draw=1), reload, firer)
        bars.append(Bar(row, start, start + frames, counted(frames, "frame"), INKS["ROF"]))
        start += frames
        bars.append(Bar(row, start, start, ink="text"))
    return Chart(TITLE, bars=bars)


def railgun_timeline(reload: Reload, ammo: int | None) -> Chart:
    """ROF against the trail, for a vehicle and for a structure with this much ammunition, if any is given."""
    if reload.effect_frames is None:
        row = "After ROF it still waits for the trail, whose end is not known"
        return Chart(TITLE, bars=[Bar(row, 0, max(reload.rof, 0), f"ROF {reload.rof:,}", INKS["ROF"])])
    shots = min(max(ammo or 0, FEWEST_SHOTS), MOST_SHOTS)
    bars = list(_bars("Vehicle: waits for both ROF and the trail", reload, Firer(), shots))
    if ammo is not None:
        structure = Firer(FirerKind.STRUCTURE, ammo)
        bars += _bars(f"Structure with Ammo={ammo}: ROF only after its last round", reload, structure, shots)
    return Chart(TITLE, bars=bars)


def _bars(row: str, reload: Reload, firer: Firer, shots: int) -> Iterator[Bar]:
    """A tick for each shot, then the shorter of its two waits, then what the longer adds."""
    start = 0
    for shot in range(1, shots + 1):
        wait = delay(reload, firer, shot, draw=0)
        (shorter, first), (longer, last) = sorted([(wait, "ROF"), (reload.effect_frames or 0, "trail")])
        if shorter > 1:
            yield Bar(row, start, start + shorter, f"{first} {shorter:,}", INKS[first])
        if shorter <= 1:
            yield Bar(row, start, start + longer, f"{last} {longer:,}", INKS[last])
        elif longer > shorter:
            yield Bar(row, start + shorter, start + longer, last, INKS[last])
        yield Bar(row, start, start, ink="text")
        start += interval(wait, reload, firer)
    yield Bar(row, start, start, ink="text")
