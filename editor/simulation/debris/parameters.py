"""What the engine knows about one type of debris."""

from dataclasses import dataclass

from editor.simulation.arithmetic import NEAREST, Arithmetic
from editor.simulation.playback import Playback

GRAVITY = 1.39999997615814208984375  # 1.4 in single precision. [General] Gravity has no effect on debris.
SETTLE_THRESHOLD = 2.5
BURIAL_DEPTH = 100  # A piece this far below the ground is not lifted out.
ANIMATION_MAX_Z_VELOCITY = 3.5  # The engine never reads an animation's MaxZVel.

Point = tuple[int, int, int]


@dataclass(frozen=True)
class Effects:
    """What plays or is dealt when a piece strikes or ends. None of it changes the flight. None means unset."""

    bounce_anim: str | None = None
    bounce_sound: str | None = None
    expire_anim: str | None = None
    expire_sound: str | None = None
    trailer_anim: str | None = None
    trailer_separation: int = 0
    warhead: str | None = None
    damage: int = 0
    damage_radius: int = 0
    blast_has_no_reach: bool = False
    spawns: str | None = None
    spawn_count: int = 0
    seeds_tiberium: bool = False
    crater_level: int = 4
    wake: str | None = None
    wake_section: str = "AudioVisual"
    splashes: tuple[str, ...] = ()
    rules_known: bool = True  # False when only art is open: the game then has a Wake and a SplashList from elsewhere.


@dataclass(frozen=True)
class Debris:
    """Voxel debris, or else a thrown animation. Speeds are in leptons a frame, and tumble in degrees a frame."""

    voxel: bool
    meteor: bool = False
    elasticity: float = 0.8
    max_xy_velocity: float = 15.0
    min_z_velocity: float = 3.5
    max_z_velocity: float = 5.0
    min_angular_velocity: float = -1.0
    max_angular_velocity: float = -1.0
    duration: int = 30
    playback: Playback = Playback()  # noqa: RUF009
    effects: Effects = Effects()
    unsimulated: tuple[str, ...] = ()  # Keys that are set, and change when the pictures run out.
    arithmetic: Arithmetic = NEAREST
    unmodelled: tuple[str, ...] = ()  # Settings that alter the harm that it does, and are not simulated.
