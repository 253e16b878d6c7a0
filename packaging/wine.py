"""Runs Windows programs under Wine, on a fresh drive C inside the private root folder."""

import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

from desktop import Desktop
from static_checks import differences
from toolchain import BUILD, STAGE, WINDOWS_PYTHON, expect, run

SCREENSHOTS = BUILD / "wine-check"
UNINSTALLER = "uninstall-ricochet.exe"
VARIABLES = (
    *("PATH=/usr/bin", "HOME=/root", "LANG=C.UTF-8", "WINEDEBUG=-all", "BOX64_LOG=0", "BOX64_NOBANNER=1"),
    "BOX64_TRACE_FILE=/dev/null",  # It would mix its complaints into the output of the command line.
    "WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe=",
)


@dataclass(frozen=True)
class Wine:
    root: Path
    desktop: Desktop

    @property
    def drive(self) -> Path:
        return self.root / "root/.wine/drive_c"

    @property
    def home(self) -> Path:
        return self.drive / "users/root"

    @property
    def program(self) -> Path:
        return self.home / "AppData/Local/Programs/Ricochet"

    @property
    def user_data(self) -> Path:
        return self.home / "AppData/Local/Ricochet"

    def expect_installed(self) -> None:
        """The program's folder must hold the files of this build, and no others."""
        faults = [fault for fault in differences(STAGE, self.program) if not fault.startswith(UNINSTALLER)]
        expect(not faults, "\n".join(faults))

    def boot(self) -> None:
        """The mounts need a mount namespace of our own, and vanish with it. So does drive C."""
        for kind, folder in (("proc", "proc"), ("sysfs", "sys"), ("tmpfs", "root"), ("tmpfs", "tmp")):
            run("mount", "-t", kind, *(["-r"] if kind == "sysfs" else []), kind, self.root / folder)
        run("mount", "--rbind", "/dev", self.root / "dev")
        self.run("wineboot", "--init")
        run(*self.in_root("/usr/lib/wine/wineserver", "--wait"))
        run(*self.in_root("/usr/lib/wine/wineserver", "--persistent"))
        # numpy calls functions that Wine's C runtime lacks, so Ricochet gets Microsoft's, as on Windows.
        runtime = self.drive / "windows/system32/ucrtbase.dll"
        runtime.unlink()
        shutil.copy(WINDOWS_PYTHON / runtime.name, runtime)
        for program in ("ricochet.exe", "ricochet-cli.exe"):
            overrides = rf"HKCU\Software\Wine\AppDefaults\{program}\DllOverrides"
            self.run("reg", "add", overrides, "/v", "ucrtbase", "/d", "native,builtin")

    def in_root(self, *command: str) -> list[str]:
        return ["chroot", str(self.root), "env", "-i", f"DISPLAY={self.desktop.display}", *VARIABLES, *command]

    def spell(self, argument: str | Path) -> str:
        """A path on drive C becomes a Windows path."""
        return argument if isinstance(argument, str) else str(PureWindowsPath("C:/", argument.relative_to(self.drive)))

    def run(self, *command: str | Path, status: int = 0) -> str:
        return run(*self.in_root("wine", *map(self.spell, command)), status=status)

    def start(self, *command: str | Path) -> subprocess.Popen[bytes]:
        nowhere = subprocess.DEVNULL
        started = self.in_root("wine", *map(self.spell, command))
        return subprocess.Popen(started, stdin=nowhere, stdout=nowhere, stderr=nowhere)

    def registry(self, key: str) -> str:
        """The key and all below it, as the text of a .reg file."""
        self.run("reg", "export", key, self.drive / "export.reg", "/y")
        return (self.drive / "export.reg").read_text(encoding="utf-16")
