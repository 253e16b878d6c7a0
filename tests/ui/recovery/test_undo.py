"""Undo takes back the user's own edit and nothing else, whatever happened on disk in between."""

import random
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from editor.games.file_roles import Role
from editor.ini.document import Document
from editor.ini.editing import set_value
from editor.schema.kinds import Kind
from editor.storage.merging.mods import replayed, unsaved_edits
from editor.storage.opening import open_mod
from editor.storage.rereading import reread
from editor.ui.workspace import Workspace
from tests.storage.merging.edits import ANY_EDITS, KEYS, NAMES, applied, files
from tests.ui.driving import click, in_next_dialog, type_value
from tests.ui.recovery.helpers import WHEEL, set_outside, until, wheel

pytestmark = pytest.mark.usefixtures("qapp")


class Editing:
    """A user and another program that work on one rules file."""

    def __init__(self, folder):
        self.workspace = Workspace(open_mod(folder))
        self.stack = self.workspace.undo_stack

    @property
    def file(self):
        return next(file for file in self.workspace.mod.files.values() if file.role is Role.RULES)

    @property
    def document(self):
        return self.workspace.mod.documents[self.file.name]

    def value(self, section, key):
        return self.workspace.mod.layers[0].own_section(section).get(key)

    def edit(self, change, *arguments):
        self.workspace.commit("Edit", self.workspace.mod.edited({self.file.name: change(self.document, *arguments)}))

    def edit_outside(self, change, *arguments, keep_mine=False):
        self.file.path.write_bytes(change(self.workspace.saved.documents[self.file.name], *arguments).data)
        self.reload(keep_mine)

    def change_case(self):
        self.file.path.rename(self.file.path.with_name(self.file.name.swapcase()))
        self.reload(False)

    def reload(self, keep_mine):
        workspace = self.workspace
        fresh = reread(workspace.saved, workspace.unsaved_files)
        edits = unsaved_edits(workspace.mod, workspace.saved, fresh)
        kept = replayed(edits, fresh).clashes if keep_mine else ()
        workspace.rebase(fresh, replayed(edits, fresh, kept).mod, kept)


def walk(editing, places, chance, length):
    """Random actions, beside a plain list of the values that each place in the history should have."""
    stack, disk = editing.stack, {place: editing.value(*place) for place in places}
    history, saved_at = [dict(disk)], 0
    for number in range(length):
        place, value, at = chance.choice(places), str(70_000 + number), stack.index()
        action = chance.choice(["edit"] * 3 + ["outside"] * 3 + ["undo", "undo", "redo", "save", "case"])
        if action == "edit":
            editing.edit(set_value, *place, value)
            history[at + 1 :] = [history[at] | {place: value}]
            saved_at = saved_at if saved_at <= at else -1
        elif action == "outside":
            keep_mine = chance.random() < 0.6 and history[at][place] != disk[place]
            editing.edit_outside(set_value, *place, value, keep_mine=keep_mine)
            for index, values in enumerate(history):
                is_unsaved = (index - saved_at) * (at - saved_at) > 0 and values[place] != disk[place]
                values[place] = values[place] if keep_mine and is_unsaved else value
            disk[place] = value
        elif action == "save":
            editing.workspace.save(backup=False)
            disk, saved_at = dict(history[at]), at
        else:
            {"undo": stack.undo, "redo": stack.redo, "case": editing.change_case}[action]()
        assert {place: editing.value(*place) for place in places} == history[stack.index()], (number, action)
    for index in reversed(range(len(history))):
        stack.setIndex(index)
        assert {place: editing.value(*place) for place in places} == history[index]


@settings(max_examples=60)
@given(files(), st.integers(0, 1 << 30))
def test_each_step_holds_only_the_users_values_in_generated_mods(document, seed):
    chance = random.Random(seed)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "rules.ini").write_bytes(document.data)
        walk(Editing(folder), [(chance.choice(NAMES), chance.choice(KEYS)) for _ in range(3)], chance, 20)


@pytest.mark.parametrize("name", ["stock-ts", "dta-russian", "yr-ares"])
def test_each_step_holds_only_the_users_values_in_real_mods(corpus, copy_of, name):
    editing, chance = Editing(copy_of(corpus / name)), random.Random(name)
    vehicles = [obj.name for obj in editing.workspace.mod.objects(Kind.VEHICLE) if obj.name in editing.document.places]
    walk(editing, [(section, "Cost") for section in chance.sample(vehicles, 2)], chance, 10)


@settings(max_examples=60)
@given(files(), ANY_EDITS, ANY_EDITS, st.booleans())
def test_undoing_every_unsaved_edit_gives_the_bytes_on_disk(document, mine, theirs, keep_mine):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "rules.ini").write_bytes(document.data)
        editing = Editing(folder)
        for step in mine:
            editing.edit(applied, [step], "my")
        editing.edit_outside(applied, theirs, "their", keep_mine=keep_mine)
        merged = editing.document.data
        editing.stack.setIndex(0)
        assert editing.document.data == editing.file.path.read_bytes()
        editing.stack.setIndex(editing.stack.count())
        assert editing.document.data == merged


def test_an_outside_change_that_comes_and_goes_leaves_the_history_whole(sample):
    editing = Editing(sample)
    before = editing.document.data
    editing.edit(set_value, "WHEEL", "Duration", "77")
    editing.workspace.save()
    for data in (before, editing.document.data):  # As `git stash` and `git stash pop` do.
        editing.edit_outside(lambda _, data=data: Document.parse(data))
    editing.stack.undo()
    assert editing.document.data == before


def test_after_keeping_mine_undo_gives_the_other_programs_value(qtbot, window, sample):
    type_value(window, "Duration", "77")
    in_next_dialog(lambda dialog: click(dialog, "OK"))
    set_outside(sample / "rules.ini", "WHEEL", "Duration", "88")
    until(qtbot, lambda: window.workspace.saved.get(WHEEL).text("Duration") == "88")
    window.workspace.undo_stack.undo()
    assert (wheel(window, "Duration"), window.workspace.unsaved_files) == ("88", [])


def test_a_step_never_spans_a_save(sample):
    workspace = Workspace(open_mod(sample))
    workspace.set_value(WHEEL, "Duration", "7", run="field")
    workspace.save()
    workspace.set_value(WHEEL, "Duration", "77", run="field")
    workspace.undo_stack.undo()
    assert (workspace.mod.get(WHEEL).text("Duration"), workspace.unsaved_files) == ("7", [])
