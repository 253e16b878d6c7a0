"""The preview's first page: what the selection is, at a glance."""

from editor.mod.records import ObjectId
from editor.previews.registry import ARTWORK
from editor.schema.keys import Key
from editor.schema.kinds import TECHNOS, Kind
from editor.ui.layouts import vbox
from editor.ui.preview.controller import PreviewController
from editor.ui.preview.page import Page

_FLYING_KINDS = (Kind.WEAPON, Kind.PROJECTILE, Kind.VOXEL_ANIM, Kind.PARTICLE_SYSTEM, Kind.PARTICLE)
_UNIT_KEYS = ("Cost", "BuildTime", "Cameo", "Locomotor")  # Besides the Basics. Each stands for all that start so.


class OverviewPage(Page):
    title = "Overview"

    def __init__(self, controller: PreviewController) -> None:
        from editor.ui.preview.overview_view import OverviewView

        super().__init__(controller)
        self.view = OverviewView(controller.workspace)
        vbox(self.view, parent=self, margins=(0, 0, 0, 0))

    @staticmethod
    def is_offered(controller: PreviewController) -> bool:
        """It is offered unless the selection itself flies or plays, so the dock always has a page."""
        kind = selection.kind if (selection := controller.workspace.selection) else None
        subject = controller.subject
        return not (subject and (kind is Kind.ANIM or (kind in _FLYING_KINDS and subject.kind != ARTWORK)))

    @staticmethod
    def explains(controller: PreviewController, owner: ObjectId, key: Key) -> bool:
        if owner.kind in TECHNOS:
            return key.group == "Basics" or key.name.startswith(_UNIT_KEYS)
        return owner.kind is Kind.WARHEAD

    def refresh(self) -> None:
        self.view.refresh()
