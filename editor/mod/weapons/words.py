"""Lengths and times as a modder says them."""

from editor.simulation.terrain import LEPTONS_PER_CELL


def cells(leptons: float) -> str:
    return f"{leptons / LEPTONS_PER_CELL:,.1f} cells"


def seconds(frames: float, frames_per_second: int) -> str:
    return f"{round(frames / frames_per_second, 2):,.12g} s"


def duration(frames: float, frames_per_second: int) -> str:
    return f"{seconds(frames, frames_per_second)} ({counted(round(frames, 1), 'frame')})"


def counted(number: float, noun: str) -> str:
    return f"{number:,.12g} {noun}{'' if number == 1 else 's'}"
