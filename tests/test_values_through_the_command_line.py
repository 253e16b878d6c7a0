import json

import pytest

from editor.cli import main
from tests.mods import traces

CASES = traces("values")
RETAIL_CASES = [case for case in CASES if not case["name"].endswith("-retail-undefined")]


def close_to(expected):
    if isinstance(expected, list):
        return [close_to(item) for item in expected]
    return pytest.approx(expected, rel=1e-5) if isinstance(expected, float) else expected


def value_of(case, folder, capsys, engine):
    for name in ("rules.ini", "art.ini"):
        (folder / name).write_bytes(case["text"].encode())
    art = ["--art"] if case["file"] == "art.ini" else []
    assert main(["get", str(folder), case["section"], case["key"], "--json", *art, *engine]) == 0
    return json.loads(capsys.readouterr().out)["value"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_opents(case, tmp_path, capsys):
    assert value_of(case, tmp_path, capsys, ["--engine", "opents"]) == close_to(case["expect"])


@pytest.mark.parametrize("case", RETAIL_CASES, ids=lambda case: case["name"])
def test_retail(case, tmp_path, capsys):
    expected = case.get("retail", case["expect"])
    assert value_of(case, tmp_path, capsys, ["--engine", "retail"]) == close_to(expected)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_with_no_engine_named(case, tmp_path, capsys):
    """The files are read as OpenTS reads them, unless they use syntax that only Vinifera has."""
    is_vinifera = "$Inherits=" in case["text"]
    expected = value_of(case, tmp_path, capsys, ["--engine", "vinifera"]) if is_vinifera else case["expect"]
    assert value_of(case, tmp_path, capsys, []) == close_to(expected)
