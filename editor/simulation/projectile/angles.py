"""The engine's directions, which pass through a signed 16-bit code: 0 is north or up, 16383 is east or level."""

import math

from editor.simulation.arithmetic import Arithmetic

RADIANS_PER_CODE = (360 / 65534) * math.pi / 180  # 65534, not 65536.
LEVEL = 16383


def wrap(code: int) -> int:
    return ((code + 32768) & 0xFFFF) - 32768


def code_of(radians: float) -> int:
    return wrap(int((radians - math.pi / 2) / -RADIANS_PER_CODE))


def angle_of(code: int) -> float:
    return (code - LEVEL) * -RADIANS_PER_CODE


def quantised(radians: float) -> float:
    return angle_of(code_of(radians))


def bearing_code(east: float, south: float, maths: Arithmetic) -> int:
    return code_of(maths.atan2(-south, east))


def pitch_code(east: float, south: float, up: float, maths: Arithmetic) -> int:
    return code_of(maths.atan2(up, maths.magnitude(east, south, 0)))


def turn(current: int, goal: int, allowance: int) -> int:
    """Turn towards the goal. An allowance that has wrapped negative turns the wrong way, as in the engine."""
    if abs(wrap(current - goal)) <= abs(allowance):
        return goal
    return wrap(current - allowance if wrap(goal - current) < 0 else current + allowance)
