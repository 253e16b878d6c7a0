import pytest

from editor.cli.tech import as_json
from editor.mod.lookup import find_key
from editor.schema.kinds import TECHNOS
from editor.storage.opening import open_mod
from editor.tech.model import tech_of
from tests.mods import mod_from_text, traces


@pytest.mark.parametrize("case", traces("building"), ids=lambda case: case["name"])
def test_trace(case, request):
    if "corpus" in case:
        mod = open_mod(request.getfixturevalue("corpus") / case["corpus"], case["engine"])
    else:
        mod = mod_from_text(case["rules"], engine=case["engine"])
    obj = mod.type(TECHNOS, case["section"]) or find_key(mod, case["section"])[0]
    assert as_json(tech_of(mod), obj, case["house"]) == case["expect"]
