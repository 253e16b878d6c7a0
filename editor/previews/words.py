"""Lengths and times as a modder says them."""

from editor.units import LEPTONS_PER_CELL
from editor.wording import counted


def cells(leptons: float) -> str:
    return f"{leptons / LEPTONS_PER_CELL:,.1f} cells"


def seconds(frames: float, frames_per_second: float) -> str:
    return f"{round(frames / frames_per_second, 2):,.12g} s"


def duration(frames: float, frames_per_second: float) -> str:
    return f"{seconds(frames, frames_per_second)} ({counted(round(frames, 1), 'frame')})"
