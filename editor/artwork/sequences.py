"""Which frames of a soldier's or a vehicle's sprite belong to each thing that it does."""

from typing import NamedTuple

from editor.artwork.files import UP_THE_SCREEN
from editor.mod.model import GameObject
from editor.schema.homes import Home
from editor.schema.kinds import Kind
from editor.schema.numbers import read_integer

FACINGS = 8
VEHICLE_FACINGS = (8, 16, 32, 64)  # With any other number, the game shows the first facing only.
FIRING_DELAY = 2
SOLDIER_DELAYS = {"Ready": 0, "Guard": 0, "Prone": 6, "Walk": 3, "Struggle": 3}  # All others have 1.
_NO_FACINGS = ("SmallVisceroid", "LargeVisceroid", "Jellyfish", "IsLimpetDrone")


class Run(NamedTuple):
    """The frames of one action. `step` leads from one facing to the next, and is 0 if all look the same."""

    first: int
    length: int
    step: int
    delay: int = 0  # The game frames that each lasts. With 0 the first one stays.
    facings: int = FACINGS
    clockwise: bool = False

    def frames(self, angle: float) -> range:
        facing = facing_at(angle, self.facings) * (-1 if self.clockwise else 1) % self.facings
        return range(start := self.first + self.step * facing, start + self.length)

    def angle_of(self, frame: int) -> int | None:
        """The way that the unit faces in a frame, or None if it is not one of this run's facings."""
        angles = (round(360 * place / self.facings) for place in range(self.facings if self.step else 0))
        return next((angle for angle in angles if frame in self.frames(angle)), None)


def facing_at(angle: float, facings: int) -> int:
    """The number of a sprite's facing that is nearest to an angle, in degrees anticlockwise from east."""
    return round((angle - UP_THE_SCREEN) * facings / 360) % facings


def runs_of(unit: GameObject) -> dict[str, Run]:
    """By name, the runs of its sprite that have any frames."""
    runs = _soldier_runs(unit) if unit.kind is Kind.INFANTRY else _vehicle_runs(unit) if _has_facings(unit) else {}
    return {name: run for name, run in runs.items() if run.length > 0}


def standing_frame(obj: GameObject, angle: float) -> int:
    runs = runs_of(obj)
    usual = Run(0, 1, int(obj.kind is Kind.INFANTRY))
    return next((runs[name] for name in ("Ready", "Standing", "Walk") if name in runs), usual).frames(angle).start


def turret_run(vehicle: GameObject) -> Run | None:
    """The frames of a vehicle's own sprite that show its turret."""
    if not (_has_facings(vehicle) and vehicle["Turret"]):
        return None
    first = _number(vehicle, "StartTurretFrame", FACINGS * vehicle["WalkFrames"])
    return _turning(first, 1, 0, _number(vehicle, "TurretFacings", 32))


def _has_facings(obj: GameObject) -> bool:
    return obj.kind is Kind.VEHICLE and not any(key in obj.keys and obj[key] for key in _NO_FACINGS)


def _soldier_runs(soldier: GameObject) -> dict[str, Run]:
    """The entries of his Sequence, in the order in which they are written."""
    sequence, runs = soldier.follow("Sequence"), {}
    for key in sequence.written_keys(Home.ART) if sequence else ():
        parts = f"{sequence and sequence.text(key)},,".split(",")[:3]
        first, length, step = (read_integer(part.strip()) or 0 for part in parts)
        if key.is_known and not key.name.endswith("Sounds"):
            runs[key.name] = Run(first, length, step, SOLDIER_DELAYS.get(key.name, 1))
    return runs


def _vehicle_runs(vehicle: GameObject) -> dict[str, Run]:
    walking, firing = vehicle["WalkFrames"], vehicle["FiringFrames"]
    standing = _number(vehicle, "StandingFrames", int(firing > 0))
    facings = _number(vehicle, "Facings", FACINGS if firing or vehicle["Turret"] else 1)
    first_standing = _number(vehicle, "StartStandFrame", walking * facings)
    first_firing = _number(vehicle, "StartFiringFrame", (walking + standing) * facings)
    first_dying = _number(vehicle, "StartDeathFrame", (walking + firing + 1) * facings)
    return {
        "Standing": _turning(first_standing, standing, 0, facings),
        "Walk": _turning(vehicle["StartWalkFrame"], walking, vehicle["WalkRate"] or 1, facings),
        "Firing": _turning(first_firing, firing, FIRING_DELAY, facings),
        "Death": Run(first_dying, vehicle["DeathFrames"], 0, vehicle["DeathFrameRate"]),
    }


def _turning(first: int, length: int, delay: int, facings: int) -> Run:
    turns = facings in VEHICLE_FACINGS
    return Run(first, length, length * turns, delay, facings if turns else FACINGS, clockwise=True)


def _number(vehicle: GameObject, key: str, usual: int) -> int:
    """The game works out `usual` for a key that is left out or -1, and for one that it does not have."""
    value: int | None = vehicle[key] if key in vehicle.keys else None
    return usual if value is None or value == -1 else value
