"""The base class of previews. A preview holds no widgets: it turns an object and a scene into a `Picture`.

To add one, subclass `Preview` in a module beside this one, and list it in `registry.PREVIEWS`. Start-up imports each
such module, so the module imports its simulation inside the methods that run it.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

from editor.cancellation import Checkpoint
from editor.mod.model import GameObject
from editor.mod.records import ObjectId
from editor.previews.picture import Odds, Picture
from editor.schema.kinds import Kind
from editor.simulation.scene import Point, Scene

Report = tuple[dict[str, object], str]
"""The fields that `simulate --json` prints, and the text that `simulate` prints."""


@dataclass(frozen=True)
class Preview(ABC):
    """One object in one scene, for one state of the mod. Any method may raise `Refusal`, which is shown as a notice."""

    obj: GameObject
    scene: Scene
    frames_per_second: float
    carrier: ObjectId | None = None
    """The unit from which the user came to this, where several carry the same weapon."""
    roll: int = 0
    """How often the user has rolled again, for a preview that shows one outcome of many."""

    name: ClassVar[str]
    """It also names the folder of the preview's scenes."""
    label: ClassVar[str]
    topic: ClassVar[str]
    """The title of the tab that shows it, which previews may share."""
    physics: ClassVar[tuple[str, ...]]
    """The preview is offered only if the mod's profile has one of these physics."""
    fires: ClassVar[bool] = False
    """Whether the scene's muzzle, target and bystanders take part."""
    after_artwork: ClassVar[bool] = False
    """Whether an object that is previewed through others offers its own artwork first."""
    comes_last: ClassVar[bool] = False
    """Whether all else that an object offers comes before this."""
    game_view_only: ClassVar[bool] = False
    """Whether nothing flies, so that the Side and Top views would be empty."""

    @staticmethod
    @abstractmethod
    def offered_for(obj: GameObject) -> bool:
        """Whether the object itself has this preview. It must be cheap enough to ask of every object."""

    @staticmethod
    def related(obj: GameObject) -> list[GameObject]:
        """The objects through which a selected object may be previewed, best first. `offered_for` filters them."""
        return [obj]

    @staticmethod
    def extras(obj: GameObject) -> list[GameObject]:
        """Like `related`, but offered after everything else."""
        return []

    @staticmethod
    @abstractmethod
    def drivers(obj: GameObject) -> list[GameObject]:
        """The sections whose values the object's preview shows, starting with its own."""

    @property
    @abstractmethod
    def inputs(self) -> object:
        """All that the results take from the mod. While it compares equal, nothing is computed again."""

    @property
    def muzzle(self) -> Point:
        """Where a shot leaves from, for a preview that `fires`."""
        return self.scene.muzzle

    @abstractmethod
    def picture(self) -> Picture:
        """Runs on every keystroke, so it must take only milliseconds, and make the same random draws each time."""

    def odds(self, checkpoint: Checkpoint) -> Odds | None:
        """Runs in the background after the paint. None when the picture's sentence already says everything."""
        return None

    @abstractmethod
    def measure(self, checkpoint: Checkpoint) -> Mapping[str, float]:
        """Computes one point of a sweep in the background. The keys are labels, such as "Distance (cells)"."""

    @abstractmethod
    def report(self) -> Report:
        """What `ricochet-cli simulate` prints."""

    def sweep_note(self, key: str, checkpoint: Checkpoint) -> str:
        """A sentence to go with the sweep of `key`. It runs in the background."""
        return ""

    def first_scene(self) -> str | None:
        """A built-in scene that suits this object better than the default, until the user picks one."""
        return None


def users_of(obj: GameObject, *kinds: Kind) -> list[GameObject]:
    """The objects that refer to `obj`, in the order of `kinds`."""
    users = obj.mod.users(obj)
    return [user for kind in kinds for user, _ in users if user.kind is kind]


def followed(obj: GameObject, *keys: str) -> list[GameObject]:
    return [found for key in keys for found in obj.follow_all(key)]
