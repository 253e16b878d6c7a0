"""The kinds of preview.

To add one, subclass `Preview` in a module beside this one, name it in `KINDS`, and say which objects have it in
`editor.previews.subjects`. A preview holds no widgets: it turns an object and a scene into a `Picture`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import ClassVar

from editor.mod.model import GameObject
from editor.mod.type_index import ObjectId
from editor.previews.picture import Odds, Picture
from editor.simulation.scene import Scene

# Named rather than imported, so that start-up pays only for the kind that it shows.
KINDS = {
    "debris": "editor.previews.debris:DebrisPreview",
    "projectile": "editor.previews.projectile:ProjectilePreview",
    "railgun": "editor.previews.railgun:RailgunPreview",
}

Checkpoint = Callable[[], None]
"""Raises once the work is no longer wanted. Slow work calls it every millisecond or so."""


@dataclass(frozen=True)
class Preview(ABC):
    """One object in one scene, for one state of the mod. Any method may raise `Refusal`, which is shown as a notice."""

    obj: GameObject
    scene: Scene
    frames_per_second: int
    carrier: ObjectId | None = None
    """The unit from which the user came to this, where several carry the same weapon."""

    fires: ClassVar[bool] = False
    """Whether the scene's muzzle, target and bystanders take part."""

    @property
    @abstractmethod
    def inputs(self) -> object:
        """All that the results take from the mod. While it compares equal, nothing is redrawn and there is no ghost."""

    @abstractmethod
    def picture(self) -> Picture:
        """Runs on every keystroke: a few milliseconds, with the same random draws each time."""

    def odds(self, checkpoint: Checkpoint) -> Odds | None:
        """Runs off the UI thread after the paint. None when the picture's sentence is already the whole truth."""
        return None

    @abstractmethod
    def measure(self, checkpoint: Checkpoint) -> Mapping[str, float]:
        """One point of a sweep, off the UI thread: outcomes by label and unit, such as "Distance (cells)"."""

    def sweep_note(self, key: str, checkpoint: Checkpoint) -> str:
        """A sentence to go with the sweep of `key`, off the UI thread."""
        return ""

    def first_scene(self) -> str | None:
        """A built-in scene that suits this object better than the default, until the user picks one."""
        return None


def preview_class(kind: str) -> type[Preview]:
    found: type[Preview] = resolve_name(KINDS[kind])
    return found
