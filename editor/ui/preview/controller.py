"""The state of the preview: the subject, its scene, and the results for the edited and the saved values."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Signal

from editor.errors import Refusal
from editor.mod.model import GameObject
from editor.mod.records import ObjectId
from editor.parameters.debris import is_thrown
from editor.previews.animation import AnimationPreview
from editor.previews.death import DeathPreview
from editor.previews.focus import can_draw
from editor.previews.picture import Flight, Odds
from editor.previews.preview import Preview
from editor.previews.registry import ARTWORK, Subject, drivers_of, preview_class, subjects_of
from editor.previews.topics import topic_of
from editor.schema.kinds import TECHNOS, Kind
from editor.simulation.scene import Point, Scene
from editor.simulation.scene_files import find_scene
from editor.ui.preview.results import NO_FLIGHT, Result
from editor.ui.tasks import Background
from editor.ui.workspace import Workspace

_FALLBACKS = (ARTWORK, AnimationPreview.name)  # These give way when an edit makes their object fly.


class PreviewController(QObject):
    """The preview's views listen to this, and never to each other."""

    subject_replaced = Signal()
    """The subject or the scene was replaced, so the views start over."""
    redrawn = Signal()
    """The picture changed."""
    refreshed = Signal()
    """Anything at all may have changed, such as artwork that only the Game view shows."""
    odds_arrived = Signal()
    interrupted = Signal()
    """The background work was dropped, and the odds are queued afresh. Listeners may queue more work."""

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self.workspace = workspace
        self.background = Background(self)
        self.subject: Subject | None = None
        self.offers: list[Subject] = []
        self.drivers: list[ObjectId] = []
        self.now: Result | None = None
        self.ghost: Result | None = None
        """The result for the saved values, if it differs from `now`."""
        self.chosen: int | None = None
        self._saved: Result | None = None
        self._saved_setting: object = None
        self._scenes: dict[str, Scene] = {}
        self._own_scene = Scene()
        self._visiting: ObjectId | None = None
        self._carrier: ObjectId | None = None
        self._is_in_front = True
        self._roll = 0
        self._picked: tuple[Kind, str] | None = None  # The topic that the user turned to, and for which kind of object.

    @property
    def scene(self) -> Scene:
        """The scene that the user picked for this kind of preview, or else the one that suits the subject."""
        return self._scenes.get(self.subject.kind, self._own_scene) if self.subject else self._own_scene

    @property
    def obj(self) -> GameObject | None:
        """The subject's object in the current mod. A reused result may hold an older version of it."""
        return self.subject and self.workspace.mod.get(self.subject.id)

    @property
    def carrier(self) -> GameObject | None:
        """The unit from which the user came to this weapon."""
        return self._carrier and self.workspace.mod.get(self._carrier)

    @property
    def preview(self) -> Preview | None:
        """The preview that is shown, for the current state of the mod."""
        return replace(self.now.preview, obj=obj, carrier=self._carrier) if self.now and (obj := self.obj) else None

    @property
    def muzzle(self) -> Point:
        """The scene's own muzzle, or else that of the unit that fires."""
        with suppress(Refusal):
            return self.now.preview.muzzle if self.now else self.scene.muzzle
        return self.scene.muzzle

    @property
    def flight(self) -> Flight:
        return self.now.flight(self.chosen) if self.now else NO_FLIGHT

    @property
    def ghost_shown(self) -> object:
        """A cache key that changes with the ghost's path. It holds no mod, so a view may keep it."""
        return self.ghost and (self.ghost.identity, self.chosen)

    @property
    def fires(self) -> bool:
        return bool(self.now and self.now.preview.fires)

    def follow_selection(self) -> None:
        selection = self.workspace.selection
        if selection != self._visiting:
            self._visiting = None
        is_another_unit = selection and selection.kind in TECHNOS and selection != self._visiting
        self._follow(None if is_another_unit and not self.fires else self.subject)

    def follow_change(self) -> None:
        self._follow(self.subject)

    def _follow(self, preferred: Subject | None) -> None:
        self.background.cancel()  # First of all, since the worker competes for the interpreter.
        selected = self.workspace.selected_object
        offers = subjects_of(selected) if selected else []
        subject = self._still_valid(preferred)
        if subject and selected and subject not in offers and self._stays_up(subject, selected):
            offers.insert(0, subject)
        elif subject not in offers or (subject and subject.kind in _FALLBACKS and offers != self.offers):
            subject = self._first_of(offers)
        self._show(subject, offers)

    def _first_of(self, offers: list[Subject]) -> Subject | None:
        """The offer to start on. A user who turned to one vehicle's artwork gets the next vehicle's artwork too."""
        if selection := self.workspace.selection:
            offers = [offer for offer in offers if (selection.kind, topic_of(offer)) == self._picked] or offers
        if len(offers) > 1 and offers[0].kind == ARTWORK and not can_draw(self.workspace.mod.get(offers[0].id)):
            return offers[1]
        return offers[0] if offers else None

    def start_afresh(self) -> None:
        self.subject = self.now = self.ghost = self._saved = None
        self.follow_change()

    def set_in_front(self, is_in_front: bool) -> None:
        """While another page hides the subject, nothing is simulated, and `now` is None."""
        if is_in_front != self._is_in_front:
            self._is_in_front = is_in_front
            self._find_own_scene()
            self._refresh(subject_replaced=True)

    def choose(self, subject: Subject) -> None:
        self._show(subject, self.offers)

    def pick_topic(self, topic: str) -> None:
        self._picked = (selection.kind, topic) if (selection := self.workspace.selection) else None
        if self.subject and topic_of(self.subject) != topic:
            self.choose(self._first_of(self.offers) or self.subject)

    def visit(self, driver: ObjectId) -> None:
        """Select a section that drives this preview, and keep the preview up whatever else that section offers."""
        self._visiting = driver
        self.workspace.select(driver)

    def set_scene(self, scene: Scene, edited: bool = False) -> None:
        if self.subject:
            self.background.cancel()
            self._scenes[self.subject.kind] = scene
            self._refresh(subject_replaced=not edited)

    def roll_again(self) -> None:
        self._roll += 1
        self._refresh(subject_replaced=True)

    def opens_own_preview(self, driver: ObjectId) -> bool:
        """Whether selecting this section leaves the preview. Debris leaves a unit's death, to show why it settles."""
        obj = self.workspace.mod.get(driver)
        return bool(self.subject and self.subject.kind == DeathPreview.name and obj and is_thrown(obj))

    def highlight(self, index: int) -> None:
        self.chosen = index
        self.redrawn.emit()
        self.refreshed.emit()

    def _still_valid(self, subject: Subject | None) -> Subject | None:
        """The subject after an edit, which may have removed its object or changed the preview that suits it."""
        obj = subject and self.workspace.mod.get(subject.id)
        if subject is None or obj is None:
            return None
        if subject.kind == ARTWORK:
            return subject
        preview = preview_class(obj, subject.kind)
        return Subject(preview.name, obj.id) if preview else None

    def _stays_up(self, subject: Subject, selected: GameObject) -> bool:
        """Whether the subject outlasts this selection. An animation or a weapon picked elsewhere replaces it."""
        obj = selected.mod.get(subject.id)
        if obj is None or subject.kind == ARTWORK or self.opens_own_preview(selected.id):
            return False
        stands_alone = selected.kind in (Kind.ANIM, Kind.WEAPON) and selected.id != self._visiting
        return selected.kind is Kind.SETTINGS or (not stands_alone and selected.id in drivers_of(obj, subject.kind))

    def _show(self, subject: Subject | None, offers: list[Subject]) -> None:
        obj = subject and self.workspace.mod.get(subject.id)
        drivers = drivers_of(obj, subject.kind) if subject and obj else []
        subject_replaced = subject != self.subject
        selection = self.workspace.selection
        carrier = selection if selection and selection.kind in TECHNOS else None if subject_replaced else self._carrier
        subject_replaced = subject_replaced or (carrier != self._carrier and self.fires)
        self.subject, self.offers, self.drivers, self._carrier = subject, offers, drivers, carrier
        if subject_replaced:
            self._roll = 0
            self._find_own_scene()
        self._refresh(subject_replaced)

    def _find_own_scene(self) -> None:
        if preview := self._preview_of(self.obj, Scene()):
            self._own_scene = find_scene(preview.name, None)
            with suppress(Refusal):  # The picture will give the reason.
                self._own_scene = find_scene(preview.name, preview.first_scene())

    def _refresh(self, subject_replaced: bool) -> None:
        before = self.now, self.ghost
        setting = self.workspace.saved, self.subject, self.scene, self.workspace.frames_per_second
        if is_fresh := subject_replaced or setting != self._saved_setting:
            self._saved_setting = setting
            self._saved = self._result_of(self._saved_obj())
        is_saved = is_fresh and self.workspace.mod is self.workspace.saved
        self.now = self._saved if is_saved else self._result_of(self.obj)
        self.ghost = self._saved if self.now and self._saved is not self.now else None
        if subject_replaced:
            self.chosen = None
            self.subject_replaced.emit()
        elif self.now:
            self.now.estimate_odds()
        if subject_replaced or before != (self.now, self.ghost):
            self.redrawn.emit()
        self.restart_background()
        self.refreshed.emit()

    def _saved_obj(self) -> GameObject | None:
        """The subject's object as it was saved. A weapon has none if the unit that fires it is new."""
        saved, subject, firer = self.workspace.saved, self.subject, self.carrier
        if subject is None or (subject.id.kind is Kind.WEAPON and firer and not saved.get(firer.id)):
            return None
        return saved.get(subject.id)

    def _preview_of(self, obj: GameObject | None, scene: Scene) -> Preview | None:
        if obj is None or self.subject is None or self.subject.kind == ARTWORK or not self._is_in_front:
            return None
        make = preview_class(obj, self.subject.kind)
        return make(obj, scene, self.workspace.frames_per_second, self._carrier, self._roll) if make else None

    def _result_of(self, obj: GameObject | None) -> Result | None:
        if (preview := self._preview_of(obj, self.scene)) is None:
            return None
        fresh = Result(preview)
        known = (result for result in (self._saved, self.now) if result)
        return next((old for old in known if old.identity == fresh.identity), fresh)

    def restart_background(self) -> None:
        self.background.cancel()
        for result in (self.now, self.ghost):
            if result and not result.final:
                self.background.run(result.work_out_odds, partial(self._store_odds, result))
        self.interrupted.emit()

    def _store_odds(self, result: Result, odds: Odds | None) -> None:
        result.odds, result.final = odds, True
        if odds and odds.flight:
            self.redrawn.emit()
        self.odds_arrived.emit()
