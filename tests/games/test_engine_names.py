"""What differs between engines belongs in their profiles, so no other source file may name one."""

import re
from pathlib import Path

import editor

SOURCE = Path(editor.__file__).parent
ENGINE = re.compile(
    r"retail|vinifera|opents|phobos|yuri|red\s+alert|cncnet(?![\s_#]+client)|(?<![a-z])(?:ares|ra2)(?![a-z])",
    re.IGNORECASE,
)


def test_no_file_outside_games_names_an_engine():
    paths = [path for path in SOURCE.rglob("*.py") if SOURCE / "games" not in path.parents]
    named = {str(path.relative_to(SOURCE)): set(ENGINE.findall(path.read_text("utf-8"))) for path in paths}
    assert paths
    assert {path: names for path, names in named.items() if names} == {}
