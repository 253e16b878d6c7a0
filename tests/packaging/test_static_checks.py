from pathlib import Path, PurePosixPath

import pytest

pytest.importorskip("pefile", reason="needs the packaging extra")

import binaries
from binaries import Binary
from build_installer import removal_script
from static_checks import differences, mentions_of, missing_modules, missing_sources, names_that_collide


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def test_the_uninstaller_names_each_file_before_its_folder(tmp_path):
    write(tmp_path, {"Lib/a/$x.py": "", "Lib/a.py": ""})
    assert removal_script(tmp_path).splitlines() == [
        r'Delete "$INSTDIR\Lib\a.py"',
        r'Delete "$INSTDIR\Lib\a\$$x.py"',
        r'RMDir "$INSTDIR\Lib\a"',
        r'RMDir "$INSTDIR\Lib"',
    ]


def test_missing_libraries_and_symbols_are_named(tmp_path, monkeypatch):
    contents = {
        "main.exe": Binary(True, {"kernel32.dll": {b"Sleep"}, "old.dll": {b"new"}, "ffi-8.dll": set()}, set()),
        "Old.dll": Binary(False, {}, {b"old"}),
    }
    monkeypatch.setattr(binaries, "read_binary", lambda path: contents[path.name])
    assert set(binaries.unresolved_imports(write(tmp_path, dict.fromkeys(contents, "")))) == {
        "Old.dll is not built for x64",
        "main.exe needs new, which the bundled old.dll lacks",
        "main.exe needs ffi-8.dll, which is neither bundled nor part of Windows",
    }


def test_late_imports_of_what_is_not_shipped_are_found(tmp_path):
    source = "import json, ssl\ndef later():\n    from PySide6 import QtCore, QtNetwork\n    import yaml"
    write(tmp_path / "Lib/site-packages", {"editor/a.py": source, "PySide6/QtCore.pyd": ""})
    assert [fault.split()[2] for fault in missing_modules(tmp_path)] == ["PySide6.QtNetwork,", "ssl,", "yaml,"]


def test_a_resource_left_out_is_found(tmp_path):
    project = write(tmp_path / "project", {"resources/a": "", "resources/b": "", "editor/__pycache__/c.pyc": ""})
    site = write(tmp_path / "site", {"resources/a": ""})
    assert list(missing_sources(project, site)) == [f"{Path('resources/b')} is not installed"]


def test_changed_lost_and_extra_files_differ(tmp_path):
    stage = write(tmp_path / "stage", {"same": "1", "changed": "1", "lost": ""})
    unpacked = write(tmp_path / "unpacked", {"same": "1", "changed": "2", "extra": ""})
    assert {fault.split()[0] for fault in differences(stage, unpacked)} == {"changed", "lost", "extra"}


def test_names_that_differ_only_in_case_collide():
    assert len(list(names_that_collide([PurePosixPath(name) for name in ("Lib/a", "lib/a", "lib/b")]))) == 1


def test_the_build_folder_may_not_be_mentioned(tmp_path):
    write(tmp_path, {"clean": "Lib/os.py", "leaky": f"{tmp_path.as_posix()}/Lib/os.py"})
    assert [fault.split()[0] for fault in mentions_of(tmp_path, tmp_path)] == ["leaky"]
