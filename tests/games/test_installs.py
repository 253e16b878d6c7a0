import pytest

from editor.games.installs import (
    RED_ALERT_2,
    REGISTRY_VALUES,
    STEAM_FOLDERS,
    TIBERIAN_SUN,
    Install,
    game_of,
    installed_games,
    read_registry,
)
from editor.games.profile import load_profile

STEAM, EA, WESTWOOD, *_ = ((key, value) for _, key, value in REGISTRY_VALUES)


def game_in(folder):
    folder.mkdir(parents=True)
    (folder / "TibSun.mix").write_bytes(b"")
    return folder


def found(values=(), **environment):
    return installed_games(lambda *name: dict(values).get(name), environment)


def test_each_edition_is_found_by_its_registry_key(tmp_path):
    steam, ea, westwood = (game_in(tmp_path / name) for name in ("steam", "ea", "westwood"))
    values = {STEAM: str(steam), EA: f'"{ea}"', WESTWOOD: str(westwood / "SUN.EXE")}
    assert found(values) == [Install("Steam", steam), Install("EA", ea), Install("Westwood", westwood)]


def test_an_edition_that_also_writes_the_old_key_is_listed_once(tmp_path):
    ea = game_in(tmp_path / "ea")
    assert found({EA: str(ea), WESTWOOD: str(ea / "sun.exe")}) == [Install("EA", ea)]


def test_keys_left_by_an_uninstalled_game_are_passed_over(tmp_path):
    assert found({EA: str(tmp_path), STEAM: str(tmp_path / "gone"), WESTWOOD: "bad\0path"}) == []


def test_a_steam_library_on_another_drive_is_searched(tmp_path):
    game = game_in(tmp_path / "library" / STEAM_FOLDERS[0])
    (tmp_path / "steamapps").mkdir()
    library = str(tmp_path / "library").replace("\\", "\\\\")
    (tmp_path / "steamapps/libraryfolders.vdf").write_text(f'"1"\n{{\n\t"path"\t\t"{library}"\n}}', "utf-8")
    assert found({(r"Valve\Steam", "InstallPath"): str(tmp_path)}) == [Install("Steam", game)]


def test_the_usual_folders_are_tried_without_any_key(tmp_path):
    origin = game_in(tmp_path / "Programs/Origin Games/Command and Conquer Tiberian Sun")
    disc = game_in(tmp_path / "Westwood/SUN")
    assert found(PROGRAMFILES=str(tmp_path / "Programs"), SYSTEMDRIVE=str(tmp_path)) == [
        Install("EA", origin),
        Install("Westwood", disc),
    ]


def test_a_key_that_does_not_exist_reads_as_nothing():
    assert read_registry(r"Ricochet\No such key", "InstallPath") is None


def test_cncnet_and_red_alert_2_are_found_and_told_apart(tmp_path):
    for name in ("cncnet/game.exe", "ra2/game.exe", "ra2/ra2.mix"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    values = {
        ("TiberianSun", "InstallPath"): str(tmp_path / "cncnet"),
        (r"Westwood\Yuri's Revenge", "InstallPath"): str(tmp_path / "ra2/gamemd.exe"),
    }
    assert found(values) == [
        Install("CnCNet", tmp_path / "cncnet", TIBERIAN_SUN),
        Install("Westwood", tmp_path / "ra2", RED_ALERT_2),
    ]


@pytest.mark.parametrize(("engine", "game"), [("vinifera", TIBERIAN_SUN), ("ra2", RED_ALERT_2), ("ares", RED_ALERT_2)])
def test_a_profile_belongs_to_one_game(engine, game):
    assert game_of(load_profile(engine)) == game
