"""Outcomes over a range of values of the focused key, worked out point by point in the background."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QObject, Signal

from editor.cancellation import Checkpoint
from editor.errors import Refusal
from editor.mod.editing import set_value
from editor.mod.model import GameObject
from editor.mod.records import ObjectId
from editor.previews.preview import Preview
from editor.schema.formatting import spell_number, typed_number
from editor.schema.keys import DECIMALS, NUMBERS, Key
from editor.schema.kinds import Kind
from editor.ui.preview.controller import PreviewController
from editor.ui.preview.results import identity_of

STEPS = 40
COARSE_FIRST = (8, 4, 2, 1)
LARGEST_SWEPT = 1e9
STEEP = 0.15  # A step over which an outcome changes by this share of its greatest value is split.
MOST_SPLIT, PARTS = 4, 10


class Sweep(QObject):
    changed = Signal()

    def __init__(self, controller: PreviewController, parent: QObject) -> None:
        super().__init__(parent)
        self._controller = controller
        self.wanted = False
        self.owner: ObjectId | None = None
        self.key: Key | None = None
        self.values: list[float] = []
        self.points: dict[float, Mapping[str, float]] = {}
        """The outcomes of each value. They are empty for one that crashes the game."""
        self.note: str | None = None
        self._identity: object = None
        controller.interrupted.connect(self._resume)

    def focus(self, owner: ObjectId, key: Key) -> None:
        if key.type in NUMBERS and (owner, key) != (self.owner, self.key):
            self.owner, self.key = owner, key
            if self.wanted:
                self._controller.restart_background()

    def set_wanted(self, wanted: bool) -> None:
        if wanted != self.wanted:
            self.wanted = wanted
            self._controller.restart_background()

    def number(self, saved: bool = False) -> float | None:
        """The key's value as it is typed."""
        workspace = self._controller.workspace
        obj = self.owner and (workspace.saved if saved else workspace.mod).get(self.owner)
        value = obj[self.key] if obj and self.key else None
        return typed_number(self.key, value) if self.key and value is not None and math.isfinite(value) else None

    def apply(self, value: float) -> None:
        if self.owner and self.key:
            workspace = self._controller.workspace
            try:
                workspace.set_value(self.owner, self.key, spell_number(value), run=(self, self.owner, self.key))
            except Refusal as refusal:
                workspace.noticed.emit(str(refusal))

    def _resume(self) -> None:
        controller = self._controller
        if not self.wanted:
            return
        if self.owner is None or self.owner not in [*controller.drivers, controller.workspace.selection]:
            self._focus_first_key()
        try:
            self._plan()
        except Refusal as refusal:
            self._identity, self.values, self.points, self.note = None, [], {}, str(refusal)
        self.changed.emit()

    def _focus_first_key(self) -> None:
        """Until a key has had the focus, the sweep shows one that is sure to matter."""
        drivers = list(filter(None, map(self._controller.workspace.mod.get, self._controller.drivers)))
        bouncing = [obj for obj in drivers if obj.kind is not Kind.PROJECTILE or obj["Bouncy"]]
        keys = ((obj, obj.keys.get(name)) for name in ("Elasticity", "ROF") for obj in bouncing)
        self.owner, self.key = next(((obj.id, key) for obj, key in keys if key), (None, None))

    def _plan(self) -> None:
        controller, owner, key = self._controller, self.owner, self.key
        if (preview := controller.preview) is None or owner is None or key is None:
            raise Refusal("Click a number in the form to see what it changes.")
        what_if = partial(_with_value, preview, owner, key)
        values = values_to_try(key, self.number(), self.number(saved=True))
        # The curve does not depend on the key's own value, so it stays while that is typed or taken from it.
        identity = owner, key, identity_of(what_if(values[-1])), identity_of(what_if(values[0]))
        if identity != self._identity:
            self._identity, self.points, self.note = identity, {}, None
        self.values = values
        order = [*values[:: COARSE_FIRST[0]], values[-1], *(v for stride in COARSE_FIRST for v in values[::stride])]
        self._measure(what_if, order, then=partial(self._refine, what_if, key))
        if self.note is None:
            controller.background.run(partial(_note, preview, key), self._store_note)

    def _measure(self, what_if: partial[Preview], values: list[float], then: Callable[[], None]) -> None:
        missing = [value for value in dict.fromkeys(values) if value not in self.points]
        for value in missing:
            self._controller.background.run(partial(_outcomes_at, what_if, value), partial(self._store_point, value))
        if missing:
            self._controller.background.run(lambda _: None, lambda _: then())
        else:
            then()

    def _refine(self, what_if: partial[Preview], key: Key) -> None:
        """Add values where a curve is steep, since there the round ones are too far apart to pick from."""
        finer = finer_values(key, {value: self.points[value] for value in self.values})
        self.values = sorted({*self.values, *finer})
        self._measure(what_if, finer, then=self.changed.emit)

    def _store_point(self, value: float, outcomes: Mapping[str, float]) -> None:
        self.points[value] = outcomes
        self.changed.emit()

    def _store_note(self, note: str) -> None:
        self.note = note
        self.changed.emit()


def values_to_try(key: Key, *numbers: float | None) -> list[float]:
    """Round values over the key's natural range, or up to twice what it is, and wide enough to take in `numbers`."""
    known = [number for number in numbers if number is not None and abs(number) <= LARGEST_SWEPT]
    usual = known[-1] if known else 0
    low, high = key.range or ((min(0, 2 * usual), max(0, 2 * usual)) if usual else (0, 10))
    low, high = min([low, *known]), max([high, *known])
    least = max((high - low) / STEPS, 1e-6) if key.type in DECIMALS else max((high - low) / STEPS, 1)
    power = 10 ** math.floor(math.log10(least))
    step = next(power * factor for factor in (1, 2, 2.5, 5, 10) if power * factor >= least * 0.999)
    step = step if key.type in DECIMALS else math.ceil(step)
    return [round(step * count, 9) for count in range(math.floor(low / step), math.ceil(high / step - 1e-9) + 1)]


def finer_values(key: Key, points: Mapping[float, Mapping[str, float]]) -> list[float]:
    """More values within the steepest steps between `points`."""
    rises: dict[tuple[float, float], float] = {}
    for outcome in {outcome for point in points.values() for outcome in point}:
        curve = {
            value: point[outcome] for value, point in points.items() if math.isfinite(point.get(outcome, math.nan))
        }
        greatest = max(map(abs, curve.values()), default=0) or 1
        for low, high in pairwise(points):
            if low in curve and high in curve:
                rises[low, high] = max(rises.get((low, high), 0), abs(curve[high] - curve[low]) / greatest)
    steep = sorted((step for step in rises if rises[step] > STEEP), key=lambda step: (-rises[step], step))[:MOST_SPLIT]
    digits = 9 if key.type in DECIMALS else 0
    return [round(low + (high - low) * part / PARTS, digits) for low, high in steep for part in range(1, PARTS)]


def _with_value(preview: Preview, owner: ObjectId, key: Key, value: float) -> Preview:
    obj: GameObject | None = set_value(preview.obj.mod, owner, key, spell_number(value)).get(preview.obj.id)
    return replace(preview, obj=obj or preview.obj)


def _outcomes_at(what_if: partial[Preview], value: float, checkpoint: Checkpoint) -> Mapping[str, float]:
    try:
        return what_if(value).measure(checkpoint)
    except Refusal:
        return {}


def _note(preview: Preview, key: Key, checkpoint: Checkpoint) -> str:
    try:
        return preview.sweep_note(key.name, checkpoint)
    except Refusal:
        return ""
