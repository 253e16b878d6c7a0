"""A private X display, with the means to click, type and take screenshots on it."""

import os
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from toolchain import run, wait_until

DESKTOP_TOOLS = ("Xvfb", "openbox", "xdotool", "import")


@dataclass(frozen=True)
class Desktop:
    display: str

    @property
    def environment(self) -> dict[str, str]:
        return {**os.environ, "DISPLAY": self.display}

    def xdotool(self, *arguments: str) -> str:
        return run("xdotool", *arguments, environment=self.environment)

    def windows(self, title: str) -> list[str]:
        """The visible windows whose title matches a regular expression, ignoring case."""
        search = ["xdotool", "search", "--onlyvisible", "--name", title]
        return subprocess.run(search, env=self.environment, capture_output=True, text=True).stdout.split()

    def focus(self, title: str) -> None:
        wait_until(lambda: self.windows(title), f"a window titled {title!r}")
        self.settle()
        # Wine now and then leaves a new window deaf to keys until it is clicked. This spot is right of any menu.
        self.xdotool("mousemove", "--window", self.windows(title)[0], "450", "8", "click", "1")
        self.settle()

    def click(self, x: int, y: int) -> None:
        self.xdotool("mousemove", str(x), str(y), "click", "1")
        self.settle()

    def press(self, *keys: str) -> None:
        for key in keys:
            self.xdotool("key", key)
            self.settle()

    def type(self, text: str) -> None:
        self.xdotool("type", "--delay", "100", text)
        self.settle()

    def settle(self) -> None:
        """Nothing tells an outsider that a program has caught up, and under emulation that takes a while."""
        time.sleep(2)

    def is_dark(self) -> bool:
        lightness = run("import", "-window", "root", "-format", "%[fx:mean]", "info:", environment=self.environment)
        return float(lightness) < 0.5

    def screenshot(self, file: Path) -> None:
        run("import", "-window", "root", file, environment=self.environment)


@contextmanager
def running(*command: str | Path, environment: dict[str, str] | None = None) -> Iterator[subprocess.Popen[bytes]]:
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def private_desktop() -> Iterator[Desktop]:
    # This leaves only the abstract socket, which needs no file and so reaches into Wine's root.
    sockets = ("-nolisten", "tcp", "-nolisten", "unix")
    with running("Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1366x768x24", *sockets) as server:
        assert server.stdout
        desktop = Desktop(f":{int(server.stdout.readline())}")
        with running("openbox", environment=desktop.environment):
            desktop.settle()
            yield desktop
