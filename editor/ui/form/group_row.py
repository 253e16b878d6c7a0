"""A row that edits one key of several objects, and the field for a value that differs among them."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from editor.checks.problem import Severity
from editor.errors import Refusal
from editor.mod.model import GameObject, Mod
from editor.schema.homes import Home
from editor.schema.keys import NAME_LISTS, Key, ValueType
from editor.table.arithmetic import Operation
from editor.table.group import Group, Spread
from editor.ui.actions import popup_menu
from editor.ui.form.field import Field
from editor.ui.form.fields import field_type
from editor.ui.form.name_fields import PickingField
from editor.ui.form.row import Row, RowSource
from editor.ui.form.row_menu import add_line_commands
from editor.ui.form.units import unit_words
from editor.ui.style import plain_caption, plain_tip
from editor.ui.tasks import wait_for
from editor.ui.workspace import Workspace
from editor.wording import counted, listing

_WRITTEN_AS_TYPED = 20  # In a larger group, an edit at each keystroke would make typing lag.
_VALUES_SHOWN = 25


class MixedField(PickingField):
    """The field of a key whose values differ. It starts empty, and writes only when the user has finished typing."""

    menu_requested = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.line.paused.disconnect(self.submit)

    def fill(self) -> None:
        self._held_back, self.takes_a_list = False, self.key.type in NAME_LISTS
        self.line.show_text("", self.line.placeholderText())

    def choices(self) -> dict[str, str]:
        return super().choices() if self.key.targets else {}

    def pick(self) -> None:
        self.menu_requested.emit()

    def take_completion(self, text: str) -> None:
        self.choose(text)

    def submit(self) -> None:
        if self.line.text().strip():
            super().submit()


class GroupRow(Row):
    group: Group

    def __init__(self, workspace: Workspace, field: Field, parent: QWidget) -> None:
        super().__init__(workspace, field, parent)
        if isinstance(field, MixedField):
            field.menu_requested.connect(lambda: self.menu().popup(field.mapToGlobal(field.rect().bottomLeft())))

    def present(self, obj: GameObject, key: Key) -> None:
        spread, count = self.group.spread(key), len(self.group.objects)
        self.field.waits = isinstance(self.field, MixedField) or count > _WRITTEN_AS_TYPED
        self.field.present(obj, key)
        values = list(spread.holders.items())[:_VALUES_SHOWN]
        lines = [f"{text or 'not set'}: {listing(one.name for one in holders[:200])}" for text, holders in values[:8]]
        self.setToolTip(plain_tip("\n".join(filter(None, (key.help, *(lines if spread.differs else ()))))))
        summary = "  ·  ".join(_caption(*value) for value in values) if spread.differs else ""
        is_list = key.type in NAME_LISTS
        if isinstance(self.field, MixedField):
            self.field.line.setPlaceholderText(f"differs: {'type a name to add to all' if is_list else summary}")
        outside = listing(other.name for other in self.group.art_sharers) if key.home is Home.IMAGE else ""
        shared = outside and f"Shared: an edit here also changes {outside}, outside the selection."
        self._note = self._complaint or shared or (summary if is_list else "")
        self._severity = Severity.ERROR if self._complaint else Severity.NOTE if shared else None
        self._unit = "" if spread.differs else unit_words(obj, key, self._workspace.frames_per_second)
        self._origin = f"set in {spread.written:,}" if 0 < spread.written < count and not spread.differs else ""
        self._follows = not spread.differs and bool(key.targets and obj.follow(key))
        self._resets, self.differs = bool(spread.written), spread.differs

    def menu(self) -> QMenu:
        key, spread, menu = self.key, self.group.spread(self.key), popup_menu(self)
        if spread.differs and key.type in NAME_LISTS:
            names = _names(spread).most_common()
            lacking = {name: f"{name} (in {count:,})" for name, count in names if count < len(self.group.objects)}
            self._offer(menu.addMenu("&Add to all"), Operation.INCLUDE, lacking)
            self._offer(menu.addMenu("Remo&ve from all"), Operation.EXCLUDE, {name: name for name, _ in names})
        words = ("yes", "no") if key.type is ValueType.BOOL else key.choices.words if key.type is ValueType.ENUM else ()
        values = {text: _caption(text, holders) for text, holders in spread.holders.items() if text}
        values |= {word: word for word in words if word.lower() not in map(str.lower, values)}
        self._offer(menu.addMenu("&Give all this list") if key.type in NAME_LISTS else menu, Operation.SET, values)
        menu.addSeparator()
        menu.addAction("&Reset: remove this line from all", self.reset).setEnabled(bool(spread.written))
        add_line_commands(menu, self._workspace, self)
        return menu

    def _offer(self, menu: QMenu, operation: Operation, captions: dict[str, str]) -> None:
        for text, caption in list(captions.items())[:_VALUES_SHOWN]:
            menu.addAction(plain_caption(caption[:100]), partial(self._choose, operation, text))
        menu.setEnabled(bool(captions) or operation is Operation.SET)

    def _choose(self, operation: Operation, text: str) -> None:
        self.field.fill()
        self._workspace.end_run()
        self._operate(operation, text, None)

    def _commit(self, text: str) -> None:
        adds = text and isinstance(self.field, MixedField) and self.key.type in NAME_LISTS
        self._operate(Operation.INCLUDE if adds else Operation.SET, text, (self._workspace.group, self.key))

    def _operate(self, operation: Operation, text: str, run: object) -> None:
        workspace, key = self._workspace, self.key
        action = {Operation.INCLUDE: f"add {text} to ", Operation.EXCLUDE: f"remove {text} from "}.get(operation)
        what = action + key.name if action else f"{key.name}={text}" if text else f"reset {key.name}"
        mod, file = workspace.mod, workspace.write_to
        objects = [obj for one in self.group.objects if (obj := mod.get(one.id))]
        label = f"{counted(len(objects), 'object')}: {what}"

        def work() -> tuple[Mod, str]:
            plan = Group(objects).plan(key, operation, text)
            return plan.carried_out(file), plan.outcome(file)

        try:
            done = wait_for(self.window(), f"{label}…", work) if len(objects) > _WRITTEN_AS_TYPED else work()
        except Refusal as refusal:
            workspace.noticed.emit(f"Nothing was changed. {str(refusal).splitlines()[-1]}")
            self._complain(str(refusal).splitlines()[-1])
            return
        if done is None or workspace.mod is not mod:  # A file may be reloaded meanwhile.
            workspace.noticed.emit("Nothing was changed.")
            return
        edited, outcome = done
        workspace.commit(label, edited, run)
        if workspace.mod is edited:
            workspace.noticed.emit(outcome)


class GroupSource(RowSource):
    empty_text = "These objects share no key."

    def __init__(self, objects: Sequence[GameObject]) -> None:
        super().__init__(objects[0])
        self.group = Group(objects)

    @property
    def identity(self) -> object:
        return tuple(obj.id for obj in self.group.objects)

    def keys_of_others(self) -> Sequence[Key]:
        return self.group.written_keys()

    def lists(self, entry: Key) -> bool:
        return self.group.shares(entry)

    def types(self, key: Key) -> tuple[type[Row], type[Field]]:
        return GroupRow, MixedField if self.group.spread(key).differs else field_type(key)

    def present(self, row: Row, key: Key) -> None:
        assert isinstance(row, GroupRow)
        row.group = self.group
        row.present(self.obj, key)


def _caption(text: str, holders: list[GameObject]) -> str:
    return f"{text or 'not set'} ({holders[0].name if len(holders) == 1 else format(len(holders), ',')})"


def _names(spread: Spread) -> Counter[str]:
    """How many of the lists hold each name."""
    names: Counter[str] = Counter()
    for text, holders in spread.holders.items():
        names.update(dict.fromkeys(filter(None, map(str.strip, text.split(","))), len(holders)))
    return names
