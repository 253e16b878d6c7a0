"""The preview's Build page: for each house, the way to the selection or what stops it."""

from editor.mod.records import ObjectId
from editor.schema.keys import Key, ValueType
from editor.schema.kinds import TECHNOS
from editor.ui.layouts import vbox
from editor.ui.preview.controller import PreviewController
from editor.ui.preview.page import Page


class BuildPage(Page):
    title = "Build"

    def __init__(self, controller: PreviewController) -> None:
        from editor.ui.tech_tree.verdict_view import VerdictView

        super().__init__(controller)
        self.verdict = VerdictView(controller.workspace)
        vbox(self.verdict, parent=self, margins=(0, 0, 0, 0))

    @staticmethod
    def is_offered(controller: PreviewController) -> bool:
        selection = controller.workspace.selection
        return selection is not None and selection.kind in TECHNOS

    @staticmethod
    def explains(controller: PreviewController, owner: ObjectId, key: Key) -> bool:
        from editor.tech.reading import GATE_KEYS

        return owner.kind in TECHNOS and (key.name in GATE_KEYS or key.type is ValueType.PREREQUISITES)

    def refresh(self) -> None:
        from editor.tech.model import tech_of

        self.verdict.show_for(tech_of(self.controller.workspace.mod).houses)
