"""What every kind of installation must be able to do with a copy of the sample mod."""

import json
import shutil
from collections.abc import Callable
from pathlib import Path

from desktop import Desktop
from toolchain import PROJECT, expect

MOD_NAME = "Мой мод 模组 ü"
SAMPLE_TITLE = "sample.*Ricochet"
WINDOW_TITLE = ". Ricochet$"
SECTION, KEY = "WHEEL", "Elasticity"


def copy_sample(parent: Path) -> Path:
    return Path(shutil.copytree(PROJECT / "resources" / "sample", parent / MOD_NAME))


def expect_one_edit(before: bytes, after: bytes, value: str) -> None:
    old, new = before.splitlines(keepends=True), after.splitlines(keepends=True)
    changed = [line for earlier, line in zip(old, new, strict=False) if line != earlier]
    expect(
        len(old) == len(new) and len(changed) == 1 and changed[0].startswith(f"{KEY}={value}".encode()),
        f"Saving {KEY}={value} should change that line alone, but gave {changed[:3]}",
    )


def type_value(desktop: Desktop, value: str) -> None:
    for shortcut, text in (("ctrl+p", SECTION), ("ctrl+f", KEY), ("ctrl+a", value)):
        desktop.press(shortcut)
        desktop.type(text)
        desktop.press("Return")


def use_command_line(command_line: Callable[..., str], mod: Path, path: str) -> None:
    """`path` is the mod's folder as the command line's system spells it."""
    before = (mod / "rules.ini").read_bytes()
    command_line("set", path, SECTION, KEY, "0.25")
    expect_one_edit(before, (mod / "rules.ini").read_bytes(), "0.25")
    value = json.loads(command_line("get", path, SECTION, KEY, "--json"))["value"]
    expect(value == 0.25, f"get read {value} after set wrote 0.25.")
    command_line("get", path, SECTION, KEY)
    command_line("check", path)
    expect(json.loads(command_line("simulate", path, SECTION, "--json")), "simulate gave no figures.")
    refusal = command_line("get", f"{path} missing", SECTION, KEY, status=2)
    expect(MOD_NAME in refusal, f"The refusal does not name the folder in UTF-8: {refusal!r}")


def expect_clean_logs(user_data: Path) -> None:
    for log in user_data.rglob("*.log"):
        text = log.read_text(encoding="utf-8", errors="replace")
        expect("Traceback" not in text, f"The window logged an exception:\n{text}")
