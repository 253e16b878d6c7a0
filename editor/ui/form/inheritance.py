"""An object's parents and heirs, and the line above the form that names its parents."""

from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from editor.mod.model import GameObject
from editor.mod.records import ObjectId
from editor.schema.homes import ART_HOMES, Home
from editor.schema.kinds import Kind
from editor.ui.style import link_html
from editor.ui.workspace import Workspace


class ParentLine(QLabel):
    """It is hidden while the object has no parent. Each link is an index into `_targets`."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setAccessibleName("Parents")
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextBrowserInteraction)
        self.setWordWrap(True)
        self.setContentsMargins(10, 4, 10, 0)
        self.hide()
        self._targets: list[ObjectId] = []
        self.linkActivated.connect(lambda index: workspace.select(self._targets[int(index)]))

    def present(self, obj: GameObject | None) -> None:
        self._targets = []
        lines = [self._line("Inherits from", obj, obj.home)] if obj else []
        if obj and Home.IMAGE in obj.keys.homes and obj.home is Home.RULES:
            lines.append(self._line("Its art inherits from", obj, Home.IMAGE))
        self.setText("<br>".join(filter(None, lines)))
        self.setVisible(any(lines))

    def _line(self, caption: str, obj: GameObject, home: Home) -> str:
        layers = obj.possible_layers(home)
        names = dict.fromkeys(name for layer in layers for name in layer.parents(obj.section_name(home)))
        links = ", ".join(self._link(name, _relative(obj, name, home)) for name in names)
        return links and f"<b>{caption}</b>&nbsp; {links}"

    def _link(self, name: str, parent: GameObject | None) -> str:
        if parent is None:
            return escape(name)
        self._targets.append(parent.id)
        return link_html(len(self._targets) - 1, name)


def heirs_of(obj: GameObject) -> list[ObjectId]:
    """The objects whose section inherits from this one's, or from its art section of the same name."""
    has_own_art = Home.IMAGE in obj.keys.homes and obj.image == obj.name
    homes = dict.fromkeys((obj.home, Home.ART) if has_own_art else (obj.home,))
    found = (_relative(obj, name, home) for home in homes for name in obj.mod.references.heirs(obj.name, home))
    return list(dict.fromkeys(heir.id for heir in found if heir))


def _relative(obj: GameObject, section: str, home: Home) -> GameObject | None:
    """The object whose form shows a section. A template may be of any kind, and a unit's form shows its art."""
    in_art = home in ART_HOMES
    kinds = [kind for kind in (obj.kind, *Kind) if kind.home is (Home.ART if in_art else home)]
    found = (obj.mod.object(kind, section) for kind in (*kinds, *(Kind if in_art else ())))
    return next((other for other in found if other and other.name == section), None)
