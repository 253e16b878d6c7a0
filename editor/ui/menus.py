"""The menus and the toolbar: every command of the window, with its shortcut."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from editor.games.file_roles import Role
from editor.games.samples import SAMPLES
from editor.ini.encoding import ENCODINGS
from editor.storage.game_folder import GameFolder
from editor.storage.rules_candidates import rules_candidates
from editor.ui import preferences
from editor.ui.actions import add_command, popup_menu
from editor.ui.colour_scheme import SCHEMES, choose_scheme
from editor.ui.form.comment_commands import COMMENT_KEYS, TOGGLE_KEYS, edit_comment, toggle_comment
from editor.ui.form.row import Row
from editor.ui.icons import stroke_icon
from editor.ui.inspector import TEXT
from editor.ui.keyboard import focus_and_select
from editor.ui.panel_window import PanelWindow
from editor.ui.style import plain_caption
from editor.ui.toolbar import Toolbar
from editor.ui.workspace import View, Workspace

# The other views have their own uses for the keys of these commands.
_FOR_OBJECTS = (
    *("Reset the key", "Filter keys, or find in the text", "Follow the reference", "Form or text"),
    *("Copy all keys", "Paste keys", "Clone", "Rename", "Delete", "Open beside"),
    *("Edit the comment", "Comment out, or bring back"),
)


class Menus(QObject):
    def __init__(self, window: PanelWindow) -> None:
        super().__init__(window)
        self._window, self._workspace, self._file_actions = window, window.workspace, window.file_actions
        self.actions: dict[str, QAction] = {}  # By caption, without "&" and "…".
        for title, fill in {
            "&File": self._file,
            "&Edit": self._edit,
            "Te&xt": self._text,
            "&Object": self._object,
            "&Go": self._go,
            "&View": self._view,
            "&Tools": self._tools,
            "&Help": self._help,
        }.items():
            self._menu = QMenu(title, window)
            window.menuBar().addMenu(self._menu)
            fill()
        window.addToolBar(Toolbar(self._workspace, self.actions, window.layer_bar))
        self._workspace.view_changed.connect(self._enable)
        window.navigation.moved.connect(self._enable)

    def offer_mods(self) -> None:
        """Offer the recent mods and the installed games under the banner, or the folder dialog if there are none."""
        from editor.games.installs import installed_games

        if not installed_games() and not preferences.recent_paths():
            self._file_actions.choose_folder()
            return
        button = self._window.banner.open_button
        menu = popup_menu(button)
        self._fill_known_mods(menu)
        menu.addAction(self.actions["Open folder"])
        menu.popup(button.mapToGlobal(button.rect().bottomLeft()))

    def _file(self) -> None:
        window, file_actions = self._window, self._file_actions
        self._add("&Open folder…", file_actions.choose_folder, "Ctrl+O", icon="folder")
        self._add("Open &file…", file_actions.choose_file, "Ctrl+Shift+O", icon="file")
        self._submenu("&Recent and installed", self._fill_known_mods)
        for name, folder in SAMPLES.items():
            self._add(f"Open {name}", partial(file_actions.open, folder))
        self._menu.addSeparator()
        self._add("&Save", file_actions.save, "Ctrl+S", icon="save")
        self._add("Save and r&un", self._save_and_run, "F5", icon="play")
        self._add("Pick the game's &program…", self._choose_program)
        self._add("&Backups…", self._show_backups, icon="backups")
        self._menu.addSeparator()
        self._submenu("&Layers", self._fill_layers)
        self._submenu("&Encoding", self._fill_encodings)
        self._menu.addSeparator()
        self._add("E&xit", window.close, "Ctrl+Q")

    def _edit(self) -> None:
        stack = self._workspace.undo_stack
        undo = self._add("&Undo", partial(self._step, stack.undo), "Ctrl+Z", icon="undo")
        redo = self._add("&Redo", partial(self._step, stack.redo), "Ctrl+Y", "Ctrl+Shift+Z", icon="redo")

        def describe() -> None:
            undo.setText(plain_caption(f"Undo {stack.undoText()[:60]}"))
            redo.setText(plain_caption(f"Redo {stack.redoText()[:60]}"))

        self._menu.aboutToShow.connect(describe)
        self._menu.addSeparator()
        self._add("Reset the &key", self._window.form.reset_key, "Ctrl+R", icon="reset")
        for caption, command, keys, icon in (
            ("Edit the co&mment…", edit_comment, COMMENT_KEYS, "comment"),
            ("Comment &out, or bring back", toggle_comment, TOGGLE_KEYS, ""),
        ):
            action = self._add(caption, partial(self._on_focused_row, command), keys, icon=icon)
            action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)  # The text has its own Ctrl+/.
            self._window.form.sheet.addAction(action)
        self._menu.addSeparator()
        self._add("&Copy all keys", self._copy_keys, "Ctrl+Shift+C", icon="copy")
        self._add("&Paste keys…", self._paste_keys, "Ctrl+Shift+V", icon="paste")
        self._menu.addSeparator()
        self._add("&Filter keys, or find in the text", self._window.inspector.find_in_page, "Ctrl+F", icon="filter")
        self._add("&Search the mod", self._search, "Ctrl+Shift+F", icon="search")

    def _text(self) -> None:
        inspector, menu = self._window.inspector, self._menu
        self._add("&Replace…", lambda: inspector.text.replace(), "Ctrl+H", icon="replace")
        self._add("&Go to line…", self._go_to_line, "Ctrl+G")
        self._add("&Open a file as text…", lambda: inspector.text.open_file(), "Ctrl+Shift+E", icon="file")
        menu.aboutToShow.connect(lambda: menu.addActions(inspector.text.commands.actions))

    def _object(self) -> None:
        for caption, keys in (("&New…", "Ctrl+N"), ("&Clone…", "Ctrl+D"), ("&Rename…", "F2"), ("&Delete…", "Del")):
            action = self._add(caption, partial(self._show_object_dialog, caption), keys, icon=_name(caption).lower())
            self._window.browser.view.addAction(action)
        self.actions["Delete"].setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self._menu.addSeparator()
        self._add("Open &beside", self._open_beside, "Ctrl+Shift+B", icon="beside")
        self._add("&Import from another mod…", self._import, "Ctrl+Shift+I", icon="import")

    def _go(self) -> None:
        window = self._window
        self._add("&Go to…", self._go_to, "Ctrl+P", icon="search")
        self._add("&Back", partial(window.navigation.go, -1), "Alt+Left", "Back", icon="back")
        self._add("&Forward", partial(window.navigation.go, 1), "Alt+Right", "Forward", icon="follow")
        tabs = window.inspector.objects
        self._menu.addSeparator()
        self._add("&Next tab", partial(tabs.step, 1), "Ctrl+Tab", "Ctrl+PgDown")
        self._add("&Previous tab", partial(tabs.step, -1), "Ctrl+Shift+Tab", "Ctrl+Shift+Backtab", "Ctrl+PgUp")
        self._add("&Keep the tab open", tabs.keep, "Ctrl+Shift+K", icon="keep")
        self._add("&Close the tab", tabs.close_current, "Ctrl+W", "Ctrl+F4", icon="close")
        self._menu.addSeparator()
        self._add("Follow the &reference", self._follow, "F12", icon="follow")
        self._add("Filter &objects", self._filter_objects, "Ctrl+L", icon="filter")

    def _view(self) -> None:
        window = self._window
        self._add("Form or &text", window.inspector.switch, "Ctrl+E", icon="text")
        self._menu.addSeparator()
        self._menu.addActions([dock.toggleViewAction() for dock in window.sides.values()])
        for number, (name, dock) in enumerate(window.docks.items(), start=1):
            self._add(name, partial(window.status.toggle, dock), f"Ctrl+{number}", icon=name.lower())
        self._menu.addSeparator()
        titles = self._add("&Move the panels", lambda: window.show_titles(titles.isChecked()))
        titles.setCheckable(True)
        self._add("&Reset the layout", window.reset_layout, icon="layout")
        self._menu.addSeparator()
        self._submenu("&Colours", self._fill_schemes)

    def _tools(self) -> None:
        show = self._workspace.show_view
        self._add("&Objects", partial(show, View.OBJECTS), "Ctrl+J", icon="objects")
        self._add("&Table", partial(show, View.TABLE), "Ctrl+T", icon="table")
        self._add("T&ech tree", partial(show, View.TECH_TREE), "Ctrl+B", icon="tech-tree")
        self._add("&Compare", partial(show, View.COMPARE), "Ctrl+K", icon="compare")

    def _help(self) -> None:
        self._add("&Manual", self._show_manual, "F1", icon="manual")
        self._add("&About Ricochet", self._show_about, icon="info")

    def _add(self, caption: str, command: Callable[[], object], *shortcuts: str, icon: str = "") -> QAction:
        name = _name(caption)
        action = self.actions[name] = add_command(self._menu, caption, command)
        action.setShortcuts([QKeySequence(keys) for keys in shortcuts])
        action.setToolTip(f"{name} ({shortcuts[0]})" if shortcuts else name)
        if icon:
            action.setIcon(stroke_icon(icon))
        return action

    def _submenu(self, title: str, fill: Callable[[QMenu], None]) -> None:
        """Add a submenu that is filled each time that it is shown."""
        menu = QMenu(title, self._menu)
        self._menu.addMenu(menu)

        def refill() -> None:
            menu.clear()
            fill(menu)

        menu.aboutToShow.connect(refill)

    def _fill_known_mods(self, menu: QMenu) -> None:
        from editor.games.installs import installed_games

        known = {path: str(path) for path in preferences.recent_paths()}
        known |= {game.folder: f"{game.game}, {game.edition}: {game.folder}" for game in installed_games()}
        for path, caption in known.items():
            add_command(menu, plain_caption(caption), partial(self._file_actions.open, path))
        if not known:
            menu.addAction("None yet").setEnabled(False)

    def _fill_layers(self, menu: QMenu) -> None:
        mod = self._workspace.mod
        options, rules = mod.options, rules_candidates(GameFolder.of(mod.origin.opened))
        for name in rules if len(rules) > 1 else ():
            is_read = name.lower() == mod.layers[0].main.path.name.lower()
            add_command(menu, plain_caption(f"Rules: {name}"), partial(self._file_actions.set_rules, name), is_read)
        menu.addSeparator()
        if Role.FIRESTORM in mod.profile.files:
            for caption, on, switched in (
                ("&Firestorm", options.firestorm, options._replace(firestorm=not options.firestorm)),
                ("&Multiplayer rules", options.multiplayer, options._replace(multiplayer=not options.multiplayer)),
            ):
                add_command(menu, caption, partial(self._workspace.set_options, switched), on)
        self._window.layer_bar.add_layer_switches(menu)
        menu.addSeparator()
        menu.addActions(self._window.layer_bar.map_actions)

    def _fill_encodings(self, menu: QMenu) -> None:
        mod = self._workspace.mod
        for name, document in mod.documents.items():
            choices = menu.addMenu(plain_caption(name))
            for encoding, label in ENCODINGS.items():
                options = mod.options._replace(encodings={**mod.options.encodings, name: encoding})
                add_command(
                    choices, label, partial(self._workspace.set_options, options), encoding == document.encoding
                )

    def _fill_schemes(self, menu: QMenu) -> None:
        chosen = preferences.recall("colours", SCHEMES[0])
        for scheme in SCHEMES:
            add_command(menu, f"&{scheme}", partial(choose_scheme, scheme), scheme == chosen)

    def _step(self, step: Callable[[], None]) -> None:
        self._workspace.input_requested.emit()
        self._window.form.settle()  # This also discards invalid half-typed text.
        step()

    def _on_focused_row(self, command: Callable[[Workspace, Row], None]) -> None:
        if row := self._window.form.sheet.focused_row:
            command(self._workspace, row)
        else:
            self._workspace.noticed.emit("Click a key in the form first.")

    def _open_beside(self) -> None:
        if selection := self._workspace.selection:
            self._workspace.select_group(())
            self._workspace.show_beside(selection)
            self._workspace.noticed.emit(f"Select another object, and {selection.name} stays beside it.")

    def _copy_keys(self) -> None:
        from editor.ui.form.key_clipboard import copy_keys

        copy_keys(self._workspace)

    def _paste_keys(self) -> None:
        from editor.ui.form.key_clipboard import paste_keys

        paste_keys(self._workspace, self._window)

    def _save_and_run(self) -> None:
        from editor.ui.run_game import save_and_run

        save_and_run(self._window, self._workspace, self._file_actions.save)

    def _choose_program(self) -> None:
        from editor.ui.run_game import choose_program

        choose_program(self._window, self._workspace)

    def _show_backups(self) -> None:
        from editor.ui.recovery.backups_dialog import show_backups

        show_backups(self._workspace, self._window)

    def _go_to(self) -> None:
        from editor.ui.search.go_to import go_to

        go_to(self._workspace, self._window)

    def _go_to_line(self) -> None:
        self._workspace.show_view(View.OBJECTS)
        self._window.inspector.tabs.setCurrentIndex(TEXT)
        self._window.inspector.text.ask_line()

    def _follow(self) -> None:
        inspector = self._window.inspector
        (inspector.text.links.follow if inspector.tabs.currentIndex() == TEXT else inspector.form.follow_key)()

    def _filter_objects(self) -> None:
        self._workspace.show_view(View.OBJECTS)
        self._window.sides["Objects"].show()
        focus_and_select(self._window.browser.filter)

    def _show_manual(self) -> None:
        from editor.ui.manual import show_manual

        show_manual(self._window)

    def _show_about(self) -> None:
        from editor.ui.about import show_about

        show_about(self._window)

    def _show_object_dialog(self, caption: str) -> None:
        from editor.ui.operations.clone_dialog import clone_object
        from editor.ui.operations.dialogs import delete_object, new_object, rename_object

        dialogs = {"&New…": new_object, "&Clone…": clone_object, "&Rename…": rename_object, "&Delete…": delete_object}
        self._workspace.show_view(View.OBJECTS)
        dialogs[caption](self._workspace, self._window)

    def _import(self) -> None:
        from editor.ui.operations.import_dialog import import_from_another_mod

        import_from_another_mod(self._workspace, self._window)

    def _search(self) -> None:
        from editor.ui.search.panel import SearchPanel

        dock = self._window.docks["Search"]
        self._window.status.bring_up(dock)
        assert isinstance(dock.panel, SearchPanel)
        focus_and_select(dock.panel.query)

    def _enable(self) -> None:
        for name in _FOR_OBJECTS:
            self.actions[name].setEnabled(self._workspace.view is View.OBJECTS)
        self.actions["Back"].setEnabled(self._window.navigation.can_go(-1))
        self.actions["Forward"].setEnabled(self._window.navigation.can_go(1))


def _name(caption: str) -> str:
    return caption.replace("&", "").removesuffix("…")
