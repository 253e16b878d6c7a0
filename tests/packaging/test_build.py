import re
import struct
import tomllib

import pytest
import toolchain
from launchers import version_numbers
from licence_texts import bundled, stage_licences
from sample_use import expect_one_edit
from toolchain import ICON, PINS, PROJECT, Failure


def pinned_wheels():
    return re.findall(r"^([\w-]+)==\S+ \\\n +--hash=sha256:", (PINS / "requirements.txt").read_text("utf-8"), re.M)


@pytest.mark.parametrize(
    ("version", "numbers"),
    [("0.1.0", "0.1.0.0"), ("1.12", "1.12.0.0"), ("2.0.3rc1", "2.0.3.0"), ("1.2.dev4", "1.2.0.0")],
)
def test_windows_gets_four_version_numbers(version, numbers):
    assert version_numbers(version) == numbers.split(".")


def test_every_dependency_is_pinned_with_a_hash():
    wanted = tomllib.loads((PROJECT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    assert {re.match(r"[\w-]+", name)[0].lower() for name in wanted} <= set(pinned_wheels())


def test_pins_hold_no_url():
    assert [file.name for file in PINS.iterdir() if "://" in file.read_text("utf-8")] == []


def test_about_names_every_pinned_wheel():
    assert set(pinned_wheels()) <= {package for packages in bundled().values() for package in packages}


def test_a_package_that_about_does_not_name_stops_the_build(tmp_path):
    with pytest.raises(Failure, match="newcomer"):
        stage_licences({"newcomer": []}, tmp_path / "licences")


def test_a_package_without_a_licence_text_stops_the_build(tmp_path):
    no_texts = {package: [] for packages in bundled().values() for package in packages}
    with pytest.raises(Failure, match="No licence text was found for numpy"):
        stage_licences(no_texts, tmp_path / "licences")


def test_a_missing_tool_says_how_to_get_it(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(Failure, match=r"makensis is missing.*apt-get install nsis"):
        toolchain.require_tools("makensis")


def test_the_icon_has_the_sizes_that_windows_shows():
    icon = ICON.read_bytes()
    (count,) = struct.unpack_from("<H", icon, 4)
    assert {16, 32, 48, 256} <= {icon[6 + 16 * index] or 256 for index in range(count)}


@pytest.mark.parametrize("after", [b"[A]\r\nElasticity=1\r\n", b"[A]\nElasticity=0.5\n", b"[A]\r\nElasticity=0.5\r\nX"])
def test_a_save_must_change_one_line_and_no_other(after):
    before = b"[A]\r\nElasticity=1\r\n"
    expect_one_edit(before, b"[A]\r\nElasticity=0.5\r\n", "0.5")
    with pytest.raises(Failure):
        expect_one_edit(before, after, "0.5")
