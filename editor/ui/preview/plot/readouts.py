"""What hovering over a point, a cell or a unit says."""

import numpy as np

from editor.previews.picture import Flight, Verdict
from editor.simulation.ramps import RAMPS
from editor.simulation.scene import Unit
from editor.simulation.terrain import FLAGS, Terrain
from editor.ui.preview.plot.canvas import Floats
from editor.wording import percent


def moment(frame: int, frames_per_second: float) -> str:
    return f"frame {frame:,} · {frame / frames_per_second:.1f} s"


def describe_point(flight: Flight, frame: int, terrain: Terrain, frames_per_second: float) -> str:
    readings = {}
    if frame < flight.positions.shape[1]:
        x, y, z = flight.positions[:, frame]
        step = np.diff(flight.positions[:, max(frame - 1, 0) :][:, :2])
        readings["speed"] = f"{np.linalg.norm(step):,.1f} leptons a frame"
        readings["height"] = f"{z - terrain.ground(x, y):,.0f} leptons"
    for series in flight.chart.series:
        if 0 <= frame - series.first_frame < len(series.values):
            readings.setdefault(series.label.lower(), f"{series.values[frame - series.first_frame]:,.4g}")
    events = [event.label for event in flight.events if event.frame == frame]
    lines = [moment(frame, frames_per_second), *(f"{name}: {value}" for name, value in readings.items())]
    return "\n".join(lines + ([", ".join(dict.fromkeys(events))] if events else []))


def describe_cell(terrain: Terrain, column: int, row: int, heat: Floats | None) -> str:
    parts = [f"cell {column}, {row}: level {terrain.level[row, column]}"]
    if ramp := terrain.ramp[row, column]:
        parts.append(RAMPS[ramp].description)
    parts += ["destroyable cliff" if name == "cliff" else name for name in FLAGS if getattr(terrain, name)[row, column]]
    share = f"\n{percent(heat[row, column])} come down here" if heat is not None and heat[row, column] else ""
    return ", ".join(parts) + share


def describe_unit(unit: Unit, is_target: bool, verdict: Verdict | None) -> str:
    what = "bare ground" if unit.kind == "ground" else f"{'prone ' * unit.prone}{unit.kind}, armour {unit.armor}"
    lines = [f"{'Target' if is_target else 'Bystander'}: {what}", verdict.reason or verdict.text if verdict else ""]
    return "\n".join([*filter(None, lines), "Drag to move; right-click for more."])
