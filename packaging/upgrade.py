"""Work with release 0.1.0 under Wine, kill it, upgrade it, and see that all that it stored opens."""

import shutil
from pathlib import Path

from sample_use import KEY, SECTION, WINDOW_TITLE, expect_clean_logs, expect_one_edit, type_value
from toolchain import INSTALLER, expect, step, wait_until
from wine import SCREENSHOTS, Wine

# Places in the window of 0.1.0, which fills the private desktop.
EDIT_SCENE, WATER_BRUSH, GROUND = (1280, 132), (1025, 159), (1170, 330)


class Upgrade:
    def __init__(self, wine: Wine, older: Path) -> None:
        self.wine, self.desktop = wine, wine.desktop
        wine.run(Path(shutil.copy(older, wine.drive / "older.exe")), "/S")
        self.mod = Path(shutil.copytree(next(wine.program.rglob("resources/sample")), wine.drive / "Old mod"))
        self.rules = self.mod / "rules.ini"
        self.original = self.rules.read_bytes()
        self.scene = wine.user_data / "scenes/debris/1.json"

    def go_through(self) -> None:
        self.work_and_be_killed()
        step("Upgrading 0.1.0")
        self.wine.run(self.wine.drive / INSTALLER.name, "/S")
        self.wine.expect_installed()
        self.restore_edits()
        self.restore_backup()
        self.use_scene()
        expect_clean_logs(self.wine.user_data)

    def work_and_be_killed(self) -> None:
        step("Painting a scene, choosing dark colours, saving and editing in 0.1.0")
        self.wine.start(self.wine.program / "ricochet.exe", self.mod)
        self.desktop.focus(WINDOW_TITLE)
        self.desktop.press("alt+v", "c", "d")
        for place in (EDIT_SCENE, WATER_BRUSH, GROUND):
            self.desktop.click(*place)
        wait_until(self.scene.exists, "the painted scene", seconds=30)
        type_value(self.desktop, "0.65")
        self.save("0.65")
        type_value(self.desktop, "0.55")
        wait_until(lambda: any(self.wine.user_data.glob("recovery/*.zip")), "the recovery data", seconds=30)
        self.desktop.screenshot(SCREENSHOTS / "upgrade-before.png")
        self.wine.run("taskkill", "/F", "/IM", "ricochet.exe")
        wait_until(lambda: not self.desktop.windows(WINDOW_TITLE), "0.1.0 to end")

    def restore_edits(self) -> None:
        step("Opening its settings and recovery data")
        self.wine.start(self.wine.program / "ricochet.exe")
        wait_until(lambda: self.desktop.windows(f"{self.mod.name}.*Ricochet$"), "the last mod to open")
        self.desktop.focus("^Ricochet$")
        self.desktop.screenshot(SCREENSHOTS / "upgrade-recovery.png")
        self.desktop.press("Return")
        self.desktop.focus(WINDOW_TITLE)
        expect(self.desktop.is_dark(), "The upgrade lost the choice of dark colours.")
        self.save("0.55")

    def restore_backup(self) -> None:
        step("Restoring its backup")
        self.desktop.press("alt+f", "b")
        self.desktop.focus("^Backups$")
        self.desktop.press("End")  # The oldest is the one that 0.1.0 made.
        self.desktop.screenshot(SCREENSHOTS / "upgrade-backup.png")
        self.desktop.press("alt+r")
        self.desktop.focus(WINDOW_TITLE)
        self.desktop.press("ctrl+s")
        wait_until(lambda: self.rules.read_bytes() == self.original, f"the first value of {KEY}", seconds=60)

    def use_scene(self) -> None:
        step("Using its scene")
        command_line = self.wine.program / "ricochet-cli.exe"
        figures = self.wine.run(command_line, "simulate", self.mod, SECTION, "--scene", self.scene)
        expect("in water" in figures, f"Nothing falls into the painted water:\n{figures}")

    def save(self, value: str) -> None:
        before = self.rules.read_bytes()
        self.desktop.press("ctrl+s")
        wait_until(lambda: self.rules.read_bytes() != before, "the window to save", seconds=60)
        expect_one_edit(self.original, self.rules.read_bytes(), value)
