"""The keys of particles and particle systems, as the simulation takes them. This needs no numpy."""

from collections.abc import Mapping
from dataclasses import dataclass

from editor.simulation.damage import Warhead
from editor.simulation.railgun.spiral import LIFE_WRAP, Colouring

GASES = ("Gas", "WeakGas")
CLOUDS = (*GASES, "Web")  # As systems they emit nothing, and as particles they play their pictures in a loop.


def byte(value: int) -> int:
    return (value + 128) % 256 - 128


@dataclass(frozen=True, slots=True)
class ParticleType(Colouring):
    """A state is the number of a picture. `life` is MaxEC, and `damage_frames` is MaxDC."""

    name: str
    behaviour: str | None
    life: int
    speed: float
    slowing: float
    wind_effect: int
    spark_speeds: tuple[int, int, int]
    least_rise: int
    first_state: int
    last_state: int
    state_frames: int
    dies_at_last_state: bool
    normalized: bool
    translucency: int
    fading_states: tuple[int, int]
    damage: int
    damage_frames: int
    last_damage_state: int
    warhead: Warhead | None
    successor: str | None
    successor_offset: tuple[int, int, int]
    radius: int

    @property
    def lifespan(self) -> tuple[int, int]:
        """The fewest and the most frames that MaxEC and the pictures allow. The ground may end it sooner."""
        least, most = self.life, self.life + abs(self.life) - 1
        if not 0 < least <= most < LIFE_WRAP:
            least, most = 1, LIFE_WRAP
        states = self.last_state - self.first_state
        if self.dies_at_last_state and states > 0 < self.state_frames and self.behaviour in (*CLOUDS, "Smoke"):
            return min(least, (states - 1) * self.state_frames + 1), min(most, states * (self.state_frames + 1))
        return least, most


@dataclass(frozen=True, slots=True)
class SystemType:
    """`particles` holds HoldsWhat and then each NextParticle, by name. `wind` is WindDirection."""

    behaviour: str | None
    particles: Mapping[str, ParticleType]
    gravity: int
    wind: int
    lifetime: int = 1
    spawn_frames: int = 1
    spawn_radius: int = 0
    slowdown: float = 0
    cutoff: float = 0
    translucency_cutoff: float = 1
    burst_frames: int = 1
    burst_chance: float = 0
    burst_cap: int = 20
    burst_bias: tuple[float, float, float] = (0, 0, 0)

    @property
    def held(self) -> ParticleType | None:
        return next(iter(self.particles.values()), None)
