"""Fields with a fixed set of answers: a check box, one word or several, or a number that has a name."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QMenu

from editor.mod.named_numbers import named_numbers
from editor.schema.keys import ValueType
from editor.schema.kinds import Kind
from editor.ui.actions import add_command, popup_menu
from editor.ui.form.field import Field, show_as_default
from editor.ui.form.name_fields import PickingField, add_choose_button
from editor.ui.form.number_field import NumberField
from editor.ui.style import plain_caption

_SPELLINGS = (("no", "yes"), ("false", "true"), ("0", "1"), ("No", "Yes"), ("False", "True"))


class SwitchField(Field):
    def __init__(self) -> None:
        super().__init__()
        self.box = QCheckBox()
        self.add_input(self.box, 0)
        self.row.addStretch()
        self.box.clicked.connect(self._clicked)

    def fill(self) -> None:
        on = bool(self.obj.as_read(self.key) if self.written else self.obj[self.key])
        self.box.setChecked(on)
        self.box.setText("yes" if on else "no" if self.written else self.default)
        show_as_default(self.box, not self.written)

    def _clicked(self, on: bool) -> None:
        """Write the new state in the file's own style of yes and no."""
        self.choose(next((pair for pair in _SPELLINGS if self.written in pair), _SPELLINGS[0])[on])


class _ComboBox(QComboBox):
    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()


class ChoiceField(Field):
    def __init__(self) -> None:
        super().__init__()
        self.box = _ComboBox()
        self.box.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.add_input(self.box)
        self._texts: list[str] = []
        self.box.activated.connect(self._activated)

    def fill(self) -> None:
        words, aliases = self.key.choices.words, self.key.choices.aliases
        choices = {word: word for word in words} or dict(aliases)  # A locomotor has only a name and an identifier.
        current = self.written or self.default
        if current.lower() not in map(str.lower, choices.values()):
            choices[current] = self.written
        self._texts = list(choices.values())
        self.box.clear()
        self.box.addItems(list(choices))
        folded = [text.lower() for text in self._texts]
        self.box.setCurrentIndex(folded.index(current.lower()) if current.lower() in folded else len(folded) - 1)
        show_as_default(self.box, not self.written)

    def _activated(self, index: int) -> None:
        if self._texts[index].lower() != self.written.lower():
            self.choose(self._texts[index])


class NamedNumberField(NumberField):
    """A number that stands for one of several things. Any other number can still be typed."""

    def __init__(self) -> None:
        super().__init__()
        add_choose_button(self.line).triggered.connect(self.pick)

    def pick(self) -> None:
        self.line.setFocus()
        menu = popup_menu(self)
        current = self.obj.as_read(self.key)
        names = named_numbers(self.obj.mod, self.key)
        for number, name in names.items():
            add_command(menu, plain_caption(f"{number}   {name}"), partial(self.choose, str(number)), number == current)
        if not names:
            menu.addAction(f"The mod lists nothing in {self.key.choices.positions_in}").setEnabled(False)
        menu.popup(self.line.mapToGlobal(self.line.rect().bottomLeft()))
        menu.setActiveAction(next((action for action in menu.actions() if action.isChecked()), menu.actions()[0]))


class _OpenMenu(QMenu):
    """A menu that stays open, so that several entries can be ticked."""

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if action := self.actionAt(event.position().toPoint()):
            action.trigger()
        else:
            super().mouseReleaseEvent(event)


class SetField(PickingField):
    """Houses or abilities, typed or ticked."""

    takes_a_list = True

    def choices(self) -> dict[str, str]:
        if self.key.type is ValueType.OWNERS:
            return {house.name: "" for house in self.obj.mod.objects(Kind.HOUSE)}
        return dict.fromkeys(self.key.choices.words, "")

    def pick(self) -> None:
        menu = _OpenMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for name in self.choices():
            action = menu.addAction(plain_caption(name))
            action.setCheckable(True)
            action.setChecked(name in self.obj[self.key])
            action.triggered.connect(lambda on, name=name: self._tick(name, on))
        menu.popup(self.mapToGlobal(self.rect().bottomLeft()))

    def _tick(self, name: str, on: bool) -> None:
        others = [item for item in self.items if item.strip().lower() != name.lower()]
        self.choose_items([*others, name] if on else others)
