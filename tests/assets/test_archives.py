import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from editor.assets.archives import Archives, Member
from editor.errors import Refusal
from editor.games.profile import load_profile
from tests.assets.writers import mix_bytes, write_game
from tests.mods import TIBERIAN_SUN


@pytest.fixture
def game(tmp_path):
    return write_game(tmp_path / "game", local={"RULES.INI": b"stock"}, conquer={"BOOM.SHP": b"stock"})


def add(path, **members):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(mix_bytes({name.replace("_", "."): data for name, data in members.items()}))


def test_a_fresh_install_gives_its_rules_and_says_from_where(game):
    archives = Archives(game, TIBERIAN_SUN.archives)
    assert archives.read("rules.ini") == Member(b"stock", "TIBSUN.MIX/LOCAL.MIX")
    assert archives.read("nothing.ini") is None
    assert archives.game_present


def test_each_archive_in_the_search_order_beats_the_ones_after_it(game):
    for name in ("ecache00.mix", "Mix/ECache99.mix", "Expand00.mix", "Mix/expand42.MIX", "pcache.mix", "PATCH.MIX"):
        add(game / name, RULES_INI=name.encode())
        assert Archives(game, TIBERIAN_SUN.archives).read("RULES.INI").data == name.encode()


def test_only_archives_that_the_game_mounts_by_name_are_searched(game):
    add(game / "mymod.mix", RULES_INI=b"no")
    add(game / "elocal01.mix", RULES_INI=b"vinifera")
    add(game / "expand05.mix", ECACHE03_MIX=mix_bytes({"A.SHP": b"yes"}), EXPAND04_MIX=mix_bytes({"RULES.INI": b"no"}))
    assert Archives(game, TIBERIAN_SUN.archives).read("RULES.INI").data == b"stock"
    assert Archives(game, load_profile("vinifera").archives).read("RULES.INI").data == b"vinifera"
    assert Archives(game, TIBERIAN_SUN.archives).read("A.SHP") == Member(b"yes", "EXPAND05.MIX/ECACHE03.MIX")


def test_a_loose_archive_beats_a_nested_one_and_the_game_folder_beats_its_subfolder(game):
    add(game / "MIX/local.mix", RULES_INI=b"subfolder")
    assert Archives(game, TIBERIAN_SUN.archives).read("RULES.INI").data == b"subfolder"
    add(game / "local.mix", RULES_INI=b"folder")
    assert Archives(game, TIBERIAN_SUN.archives).read("RULES.INI").data == b"folder"


def test_the_stock_copy_is_the_patched_one_and_not_that_of_a_mod(game):
    add(game / "expand50.mix", RULES_INI=b"mod")
    assert Archives(game, TIBERIAN_SUN.archives).read_stock("RULES.INI").data == b"stock"
    add(game / "expand01.mix", RULES_INI=b"firestorm")
    assert Archives(game, TIBERIAN_SUN.archives).read_stock("RULES.INI").data == b"firestorm"


def test_sprites_come_from_cached_archives_and_other_files_may_be_loose(game):
    add(game / "expand02.mix", BOOM_SHP=b"not cached", TANK_VXL=b"packed")
    (game / "tank.vxl").write_bytes(b"loose")
    archives = Archives(game, TIBERIAN_SUN.archives)
    assert archives.locate_cached("BOOM.SHP").read() == b"stock"
    assert archives.locate("TANK.VXL").read() == b"loose"


def test_a_damaged_archive_is_named_and_the_rest_still_answer(game):
    (game / "expand07.mix").write_bytes(b"\xff\xff broken")
    archives = Archives(game, TIBERIAN_SUN.archives)
    assert archives.read("RULES.INI").data == b"stock"
    assert archives.faults == ["EXPAND07.MIX is cut off or damaged: it claims more bytes than there are."]
    assert not archives.game_present


def test_a_cut_off_member_is_refused_and_not_taken_from_an_older_archive(game):
    (game / "expand07.mix").write_bytes(mix_bytes({"RULES.INI": b"newer"})[:-1])
    with pytest.raises(Refusal, match=r"EXPAND07\.MIX/RULES\.INI is cut off"):
        Archives(game, TIBERIAN_SUN.archives).read("RULES.INI")


def test_archives_can_be_replaced_added_and_removed_while_mounted(game):
    add(game / "expand02.mix", RULES_INI=b"first")
    archives = Archives(game, TIBERIAN_SUN.archives)
    assert archives.read("RULES.INI").data == b"first"
    add(game / "expand02.mix", PAD=b"moves it along", RULES_INI=b"second")
    assert archives.read("RULES.INI").data == b"second"
    assert not archives.refresh()
    add(game / "expand03.mix", RULES_INI=b"third")
    assert archives.refresh()
    assert archives.read("RULES.INI").data == b"third"
    (game / "expand03.mix").unlink()
    assert archives.read("RULES.INI").data == b"second"


def test_threads_share_one_mounting(game):
    with ThreadPoolExecutor(8) as pool:
        assert {member.data for member in pool.map(Archives(game, TIBERIAN_SUN.archives).read, ["RULES.INI"] * 64)} == {
            b"stock"
        }


def test_a_folder_that_is_not_there_has_nothing(tmp_path):
    archives = Archives(tmp_path / "gone", TIBERIAN_SUN.archives)
    assert (archives.read("RULES.INI"), archives.game_present, archives.faults) == (None, False, [])


def test_plain_archives_need_neither_numpy_nor_a_cipher(tmp_path):
    add(tmp_path / "expand02.mix", RULES_INI=b"x")
    script = (
        "import pathlib, sys; from editor.assets.archives import Archives;"
        "from editor.games.profile import load_profile; order = load_profile('ts').archives;"
        "archives = Archives(pathlib.Path(sys.argv[1]), order);"
        "print(archives.read('RULES.INI').data, {'numpy', 'Crypto'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", script, str(tmp_path)], capture_output=True, text=True, check=True)
    assert done.stdout.strip() == "b'x' set()"


@pytest.mark.parametrize(("mod", "name"), [("cncnet-ts", "UNITTEM.PAL"), ("ti-globotech", "HVR.VXL")])
def test_the_archives_of_real_mods_open_but_do_not_count_as_the_game(corpus, mod, name):
    archives = Archives(corpus / mod, TIBERIAN_SUN.archives)
    assert len(archives.read(name).data) >= 768
    assert (archives.game_present, archives.faults) == (False, [])


def test_names_are_known_from_loose_files_and_from_an_archives_own_table(game):
    table = bytes(52) + b"new.shp\0gone.shp\0"
    (game / "ecache01.mix").write_bytes(mix_bytes({"NEW.SHP": b"x", "local mix database.dat": table}))
    (game / "loose.vxl").write_bytes(b"x")
    names = Archives(game, TIBERIAN_SUN.archives).known_names()
    assert {name for name in names if not name.endswith(".MIX")} == {"NEW.SHP", "LOOSE.VXL"}
