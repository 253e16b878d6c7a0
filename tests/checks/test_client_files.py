import pytest

from editor.checks.context import Context
from editor.checks.rules.client_files import check_section
from editor.storage.opening import open_mod
from tests.storage.test_opening import folder_with

HEIR = "[A]\nCost=5\n[B]\nBaseSection=A\n"


@pytest.mark.parametrize(
    ("name", "text", "codes"),
    [
        ("INI/rules.ini", HEIR, ["ignored-base-section"]),
        ("INI/rules.ini", HEIR + "Cost=5\n", []),
        ("INI/Base/rules.ini", HEIR, []),
        ("INI/Base/rules.ini", "[INISystem]\nBasedOn=gone.ini\n", ["missing-base-file"]),
        ("INI/rules.ini", "[INISystem]\nBasedOn=gone.ini\n", []),
    ],
)
def test_what_only_the_client_reads(tmp_path, name, text, codes):
    context = Context(open_mod(folder_with(tmp_path, {name: text})))
    layer, part = context.parts["rules.ini"]
    found = [finding for section in layer.names for finding in check_section(context, layer, part, section)]
    assert [finding.check.code for finding in found] == codes
