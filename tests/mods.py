"""Mods made from text, with no files on disk."""

import json
from pathlib import Path

from editor.assets.archives import Archives
from editor.games.file_roles import USUAL_NAMES, ModFile, Role
from editor.ini.document import Document
from editor.mod.model import Mod, Options, Origin

TRACES = Path(__file__).parent / "traces"
NOWHERE = Path(__file__).parent / "no such folder"


def mod_from_text(rules="", art="", engine=None, **more):
    """`more` names further files by role: `firestorm="..."`, `map="..."`, `artfs="..."`, `sound="..."`."""
    files, documents = {}, {}
    for role_name, text in {"rules": rules, "art": art, **more}.items():
        role = Role[role_name.upper()]
        name = USUAL_NAMES.get(role, ("test.map",))[0]
        files[name] = ModFile(name, NOWHERE / name, role)
        documents[name] = Document.parse(text if isinstance(text, bytes) else text.encode())
    return Mod(Origin(NOWHERE, NOWHERE, files, {}, Archives(NOWHERE), None), documents, Options(engine))


def text_of(mod, file="rules.ini"):
    return mod.documents[file].data.decode()


def traces(name):
    return [json.loads(line) for line in (TRACES / f"{name}.jsonl").read_text("utf-8").splitlines()]
