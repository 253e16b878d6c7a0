"""Install, use, upgrade and uninstall the built installer under Wine, from outside, as a user would."""

import argparse
import os
import shutil
import sys
import zipfile
from functools import partial
from pathlib import Path

from desktop import DESKTOP_TOOLS, private_desktop
from sample_use import (
    SAMPLE_TITLE,
    WINDOW_TITLE,
    copy_sample,
    expect_clean_logs,
    expect_one_edit,
    type_value,
    use_command_line,
)
from toolchain import (
    BUILD,
    INSTALLER,
    PORTABLE,
    STAGE,
    VERSION,
    empty_folder,
    expect,
    files_in,
    require_tools,
    run_script,
    step,
    wait_until,
)
from upgrade import Upgrade
from wine import SCREENSHOTS, UNINSTALLER, Wine
from wine_root import make_wine_root

# No network, and no process or mount outlives the check. The shell reaps the processes that Wine orphans.
ISOLATED = (
    *("timeout", "--foreground", "--signal=KILL", "20m", "unshare", "--mount", "--pid", "--net", "--fork"),
    *("--kill-child", "sh", "-c", '"$@"; exit', "sh"),
)
UNINSTALL_KEY = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall"
CLASSES_KEY = r"HKCU\Software\Classes"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--root", type=Path, default=BUILD / "wine", help="where Wine is unpacked, once")
    parser.add_argument("--older", type=Path, help="the installer of 0.1.0, to upgrade from")
    parser.add_argument("--isolated", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if not options.isolated:
        require_tools("apt-get", "unshare", *DESKTOP_TOOLS)
        expect(os.geteuid() == 0, "Run this as root: Wine runs in a root folder of its own.")
        expect(INSTALLER.exists() and STAGE.exists(), "Run packaging/build_installer.py first.")
        make_wine_root(options.root.resolve())
        os.execvp(ISOLATED[0], [*ISOLATED, sys.executable, *sys.argv, "--isolated"])
    empty_folder(SCREENSHOTS)
    with private_desktop() as desktop:
        step("Starting Wine")
        wine = Wine(options.root.resolve(), desktop)
        wine.boot()
        try:
            FreshInstall(wine).go_through()
            if options.older:
                shutil.rmtree(wine.user_data)
                shutil.rmtree(wine.program)
                Upgrade(wine, options.older).go_through()
        finally:
            desktop.screenshot(SCREENSHOTS / "last.png")
    step(f"All passed. Look at the screenshots in {SCREENSHOTS}")


class FreshInstall:
    """Installs Ricochet, uses it, installs it again and uninstalls it, checking each step."""

    def __init__(self, wine: Wine) -> None:
        self.wine, self.desktop = wine, wine.desktop
        self.installer = Path(shutil.copy(INSTALLER, wine.drive))
        self.program, self.user_data = wine.program, wine.user_data
        self.uninstaller = self.program / UNINSTALLER
        self.start_menu = wine.home / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Ricochet.lnk"
        self.shortcut = wine.home / "Desktop/Ricochet.lnk"
        self.mod = copy_sample(wine.drive / "Tiberian Sun")

    def go_through(self) -> None:
        self.install_by_wizard()
        self.start_from_the_menu()
        step("Editing by the command line")
        self.use_command_line(self.program, self.mod)
        self.edit_in_the_window()
        users_files = self.users_files()
        expect(any(self.user_data in path.parents for path in users_files), "No settings or backups were written.")
        self.upgrade()
        self.uninstall()
        expect(self.users_files() == users_files, "Upgrading or uninstalling changed the user's files.")
        self.use_portable_zip()

    def install_by_wizard(self) -> None:
        step("Clicking through the installer")
        wizard = self.wine.start(self.installer)
        self.desktop.focus("Ricochet Setup")
        for page in ("welcome", "options", "folder"):
            self.desktop.screenshot(SCREENSHOTS / f"installer-{page}.png")
            self.desktop.press("Return")
        wait_until(self.start_menu.exists, "the Start menu entry")
        self.desktop.settle()
        self.desktop.press("alt+r", "Return")  # Untick "Run Ricochet", and finish.
        wait_until(lambda: wizard.poll() == 0, "the installer to end")
        self.expect_installed()
        expect(not self.shortcut.exists(), "A desktop shortcut was made unasked.")

    def expect_installed(self) -> None:
        self.wine.expect_installed()
        expect(self.start_menu.exists(), "There is no Start menu entry.")
        expect(f'"DisplayVersion"="{VERSION}"' in self.wine.registry(UNINSTALL_KEY), "Windows lists no such version.")
        classes = self.wine.registry(CLASSES_KEY)
        for kind in ("Directory", r"Directory\Background", r"SystemFileAssociations\.ini"):
            expect(rf"\{kind}\shell\Ricochet\command]" in classes, f'{kind} has no "Open with Ricochet".')
        expect("\\Classes\\.ini]\n@=" not in classes, "The installer took over .ini files.")

    def start_from_the_menu(self) -> None:
        step("Starting from the Start menu")
        self.wine.run("start", self.start_menu)
        self.desktop.focus(SAMPLE_TITLE)
        self.desktop.screenshot(SCREENSHOTS / "sample.png")
        step("Installing and uninstalling must refuse while it runs")
        self.wine.run(self.installer, "/S", status=2)
        self.wine.run(self.uninstaller, "/S", f"_?={self.wine.spell(self.program)}", status=2)
        self.close_window()

    def use_command_line(self, program: Path, mod: Path) -> None:
        use_command_line(partial(self.wine.run, program / "ricochet-cli.exe"), mod, self.wine.spell(mod))

    def edit_in_the_window(self) -> None:
        step("Editing in the window")
        rules = self.mod / "rules.ini"
        before = rules.read_bytes()
        window = self.wine.start(self.program / "ricochet.exe", self.mod)
        self.desktop.focus(WINDOW_TITLE)
        type_value(self.desktop, "0.65")
        self.desktop.screenshot(SCREENSHOTS / "edited.png")
        self.desktop.press("ctrl+s")
        wait_until(lambda: rules.read_bytes() != before, "the window to save", seconds=60)
        expect_one_edit(before, rules.read_bytes(), "0.65")
        self.close_window()
        wait_until(lambda: window.poll() is not None, "the program to end")
        expect(window.returncode == 0, f"The window ended with status {window.returncode}.")
        self.expect_installed()

    def close_window(self) -> None:
        expect_clean_logs(self.user_data)
        self.desktop.focus(WINDOW_TITLE)
        self.desktop.press("alt+F4")
        wait_until(lambda: not self.desktop.windows(WINDOW_TITLE), "the window to close", seconds=60)

    def users_files(self) -> dict[Path, bytes]:
        paths = [folder / file for folder in (self.mod, self.user_data) for file in files_in(folder)]
        return {path: path.read_bytes() for path in paths}

    def upgrade(self) -> None:
        step("Installing again, silently")
        self.wine.run(self.installer, "/S", "/Desktop")
        (self.program / "ricochet-cli.exe").write_bytes(b"damaged")
        self.wine.run(self.installer, "/S")
        self.wine.run(self.installer, "/S", r"/D=Z:\sys\Ricochet", status=2)  # That folder is read-only.
        self.expect_installed()
        expect(self.shortcut.exists(), "The upgrade lost the desktop shortcut.")

    def uninstall(self) -> None:
        step("Uninstalling")
        notes = self.program / "Lib" / "my notes.txt"
        notes.touch()
        self.wine.run(self.uninstaller, "/S")
        # The uninstaller returns at once, and works on in a copy of itself.
        wait_until(lambda: "Ricochet" not in self.wine.registry(UNINSTALL_KEY), "the uninstaller")
        left = set(self.program.rglob("*"))
        expect(left == {notes.parent, notes}, f"Only the user's own file should be left, not {sorted(left)[:5]}")
        expect(not self.start_menu.exists() and not self.shortcut.exists(), "A shortcut was left behind.")
        expect("Ricochet" not in self.wine.registry(CLASSES_KEY), '"Open with Ricochet" was left behind.')

    def use_portable_zip(self) -> None:
        step("Using the portable zip")
        folder = self.wine.drive / "Мои программы"
        with zipfile.ZipFile(PORTABLE) as archive:
            archive.extractall(folder)
        self.use_command_line(folder / STAGE.name, copy_sample(folder))
        self.wine.start(folder / STAGE.name / "ricochet.exe")
        self.desktop.focus(WINDOW_TITLE)
        self.desktop.screenshot(SCREENSHOTS / "portable.png")
        self.close_window()


if __name__ == "__main__":
    run_script(main)
