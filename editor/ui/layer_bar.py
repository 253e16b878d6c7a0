"""How the mod is read and where edits go: the map, the other layers, the engine, and "Write to"."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QCheckBox, QComboBox, QLabel, QMenu, QPushButton, QWidget

from editor.games.detection import ENGINES, reading_profile
from editor.games.file_roles import FIRESTORM_ROLES, Role
from editor.games.profile import engine_label
from editor.mod.editing import writable_files
from editor.ui.actions import add_command
from editor.ui.file_actions import FileActions
from editor.ui.icons import ICON_BESIDE_WORDS, stroke_icon
from editor.ui.layouts import hbox
from editor.ui.style import plain_caption, plain_tip
from editor.ui.workspace import Change, Workspace

_ENGINES = (None, *ENGINES)
_WRITE_TO_TIP = "The file that edits go to. Automatic is the one whose value wins. Art keys always go to an art file."
_MAP_LETTERS, _WRITE_TO_LETTERS = 22, 16
_NARROWEST = 80  # A bar that cannot shrink to fit is hidden whole.


class LayerBar(QWidget):
    overrides_requested = Signal()

    def __init__(self, workspace: Workspace, file_actions: FileActions) -> None:
        super().__init__()
        self._workspace, self._file_actions = workspace, file_actions
        self._files: list[str | None] = []
        self._row = hbox(parent=self, margins=(0, 0, 4, 0))
        self._row.addStretch()
        self.map_actions = [QAction(self), QAction("&Remove the map", self), QAction("&What the map overrides", self)]
        self.map_actions[0].triggered.connect(file_actions.choose_map)
        self.map_actions[1].triggered.connect(lambda: file_actions.set_map(None))
        self.map_actions[2].triggered.connect(self.overrides_requested)
        self.map = self._menu_button("map", "Map")
        self.map.menu().addActions(self.map_actions)
        self.layers = self._menu_button("layers", "Game mode and options")
        self.layers.menu().aboutToShow.connect(self._refill_layers)
        self.firestorm = QCheckBox("Firestorm")
        self.firestorm.setToolTip("Apply FIRESTRM.INI and ARTFS.INI, as the expansion does")
        self._row.addWidget(self.firestorm)
        self.engine = self._choice("Engine", "The program that will read this mod. Each reads a little differently.")
        self.engine.addItems(["", *map(engine_label, ENGINES)])
        self.write_to = self._choice("Write to", _WRITE_TO_TIP)
        self.write_to.setMaximumWidth(_WRITE_TO_LETTERS * self.fontMetrics().averageCharWidth())

        self.firestorm.clicked.connect(self._switch_firestorm)
        self.engine.activated.connect(self._choose_engine)
        self.write_to.activated.connect(self._choose_file)
        workspace.opened.connect(self._refresh)
        workspace.changed.connect(self._changed)

    def add_layer_switches(self, menu: QMenu) -> None:
        """Add an entry for each game mode and game option to a menu."""
        mod, role = self._workspace.mod, None
        for file in mod.optional_layers:
            if file.role is not role:
                menu.addSeparator()
            role, on = file.role, file.name in mod.options.layers
            add_command(menu, plain_caption(file.name), partial(self._switch_layer, file.name, not on), on)

    def _menu_button(self, icon: str, name: str) -> QPushButton:
        button = QPushButton()
        button.setIcon(stroke_icon(icon))
        button.setIconSize(ICON_BESIDE_WORDS)
        button.setAccessibleName(name)
        button.setMinimumWidth(_NARROWEST)
        button.setMenu(QMenu(self))
        self._row.addWidget(button)
        return button

    def _choice(self, name: str, tip: str) -> QComboBox:
        box = QComboBox()
        box.setToolTip(tip)
        box.setAccessibleName(name)
        box.setMinimumWidth(_NARROWEST)
        box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self._row.addSpacing(10)
        self._row.addWidget(QLabel(f"{name}:"))
        self._row.addWidget(box)
        return box

    def _changed(self, change: Change) -> None:
        if change.structure:
            self._refresh()

    def _refresh(self) -> None:
        mod = self._workspace.mod
        self._show_map(mod.options.map)
        detected = mod.origin.engine
        label = reading_profile(None, {}, detected).label
        self.engine.setItemText(0, f"Detected: {label}" if detected else "Not detected")
        for index, engine in enumerate(ENGINES, 1):
            label = engine_label(engine)
            is_family = engine == mod.options.engine and label != mod.profile.label
            self.engine.setItemText(index, f"{label}: {mod.profile.label}" if is_family else label)
        self._show_layers()
        self.engine.setCurrentIndex(_ENGINES.index(mod.options.engine))
        self.firestorm.setVisible(any(file.role in FIRESTORM_ROLES for file in mod.files.values()))
        self.firestorm.setChecked(mod.options.firestorm)
        if (files := [None, *writable_files(mod)]) != self._files:
            self._files = files
            self.write_to.clear()
            self.write_to.addItems([file or "Automatic" for file in files])
            self.write_to.view().setMinimumWidth(self.write_to.sizeHint().width())
        self.write_to.setCurrentIndex(files.index(self._workspace.write_to))

    def _show_map(self, path: Path | None) -> None:
        metrics = self.fontMetrics()
        room = _MAP_LETTERS * metrics.averageCharWidth()
        name = metrics.elidedText(path.name, Qt.TextElideMode.ElideMiddle, room) if path else ""
        self.map.setText(plain_caption(f"Map: {name}") if path else "No map")
        self.map.setToolTip(
            plain_tip(f"{path} is read after the rules." if path else "Add a map to edit its own rules.")
        )
        self.map_actions[0].setText("&Another map…" if path else "&Add a map…")
        for action in self.map_actions[1:]:
            action.setEnabled(path is not None)

    def _show_layers(self) -> None:
        mod = self._workspace.mod
        files = mod.optional_layers
        on = [file.name for file in files if file.name in mod.options.layers]
        only_modes = all(file.role is Role.GAME_MODE for file in files)
        self.layers.setVisible(bool(files))
        self.layers.setText(
            plain_caption(f"Mode: {on[0] if on else 'none'}" if only_modes else f"Options: {len(on) or 'none'}")
        )
        tip = f"Read after the rules: {', '.join(on)}." if on else "Switch on a game mode or a game option as a layer."
        self.layers.setToolTip(plain_tip(tip))

    def _refill_layers(self) -> None:
        self.layers.menu().clear()
        self.add_layer_switches(self.layers.menu())

    def _switch_layer(self, name: str, on: bool) -> None:
        self._workspace.set_options(self._workspace.mod.switching(name, on=on))

    def _switch_firestorm(self, on: bool) -> None:
        self._workspace.set_options(self._workspace.mod.options._replace(firestorm=on))

    def _choose_engine(self, index: int) -> None:
        self._file_actions.set_engine(_ENGINES[index])
        self._refresh()  # The user may have cancelled.

    def _choose_file(self, index: int) -> None:
        self._workspace.set_write_to(self._files[index])
