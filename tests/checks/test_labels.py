import pytest

from editor.checks.run import find_problems
from editor.schema.kinds import Kind
from editor.storage.opening import open_mod
from tests.assets.writers import csf_bytes, write_yuris_revenge


@pytest.mark.parametrize(
    ("engine", "name", "fixed"),
    [("ares", "Bread van", "NOSTR:Bread van"), ("ares", "Very " * 6, "NOSTR:VAN"), ("yr", "Bread van", None)],
)
def test_ares_can_show_the_name_in_place_of_a_missing_label(tmp_path, engine, name, fixed):
    rules = f"[VehicleTypes]\n0=VAN\n[VAN]\nUIName=Name:Van\nName={name}\n"
    mod = open_mod(write_yuris_revenge(tmp_path, rules, language={"RA2MD.CSF": csf_bytes({"A": "B"})}), engine)
    (fix,) = (problem.fix for problem in find_problems(mod) if problem.code == "missing-label")
    assert (fix and fix.apply(mod).object(Kind.VEHICLE, "VAN")["UIName"]) == fixed
