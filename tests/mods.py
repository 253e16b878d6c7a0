"""Mods made from text, with no files on disk."""

import json
from pathlib import Path

from editor.assets.archives import Archives
from editor.games.file_roles import ModFile, Role
from editor.games.profile import load_profile
from editor.ini.document import Document
from editor.mod.model import Mod
from editor.mod.origin import Options, Origin

TIBERIAN_SUN = load_profile("ts")
SYNTAXES = [load_profile(name).syntax for name in ("opents", "retail", "vinifera-later", "ares")]
TRACES = Path(__file__).parent / "traces"
NOWHERE = Path(__file__).parent / "no such folder"


def mod_from_text(rules="", art="", engine=None, **more):
    """`more` names further files by role: `firestorm="..."`, `map="..."`, `artfs="..."`, `sound="..."`."""
    files, documents = {}, {}
    for role_name, text in {"rules": rules, "art": art, **more}.items():
        role = Role[role_name.upper()]
        name = TIBERIAN_SUN.files.get(role, ("test.map",))[0]
        files[name] = ModFile(name, NOWHERE / name, role)
        documents[name] = Document.parse(text if isinstance(text, bytes) else text.encode())
    return Mod(
        Origin(NOWHERE, NOWHERE, files, {}, Archives(NOWHERE, TIBERIAN_SUN.archives), None), documents, Options(engine)
    )


def text_of(mod, file="rules.ini"):
    return mod.documents[file].data.decode()


def traces(name):
    return [json.loads(line) for line in (TRACES / f"{name}.jsonl").read_text("utf-8").splitlines()]
