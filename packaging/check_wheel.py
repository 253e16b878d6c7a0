"""Install Ricochet from its wheel and from the last commit, away from the checkout, and use each installation."""

import argparse
import os
import sys
from contextlib import chdir
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from desktop import DESKTOP_TOOLS, Desktop, private_desktop, running
from sample_use import SAMPLE_TITLE, copy_sample, expect_clean_logs, use_command_line
from static_checks import missing_sources
from toolchain import BUILD, PROJECT, empty_folder, expect, require_tools, run, run_script, step, wait_until
from wheels import build_wheel

RESULTS = BUILD / "wheel-check"


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    require_tools("uv", "git", *DESKTOP_TOOLS)
    wheel = build_wheel(empty_folder(RESULTS))
    with private_desktop() as desktop:
        for name, source in (("wheel", str(wheel)), ("git", f"git+{PROJECT.as_uri()}")):
            step(f"Installing from {name}")
            with TemporaryDirectory() as folder, chdir(folder):
                use_installation(install(source, Path(folder)), desktop, RESULTS / f"{name}.png")
    step(f"Both work. The screenshots are in {RESULTS}")


def install(source: str, folder: Path) -> Path:
    environment = folder / "environment"
    run("uv", "venv", "--python", sys.executable, environment)
    run("uv", "pip", "install", "--python", environment, source)
    missing = list(missing_sources(PROJECT, next(environment.glob("lib/*/site-packages"))))
    expect(not missing, "\n".join([f"From {source} (is everything committed?):", *missing]))
    return environment


def use_installation(environment: Path, desktop: Desktop, screenshot: Path) -> None:
    user_data = environment.with_name("data")
    variables = {"DISPLAY": desktop.display, "RICOCHET_DATA": str(user_data), "LANG": "C.UTF-8", "PATH": os.defpath}
    mod = copy_sample(environment.parent)
    use_command_line(partial(run, environment / "bin" / "ricochet-cli", environment=variables), mod, str(mod))
    with running(environment / "bin" / "ricochet", environment=variables) as window:
        wait_until(lambda: desktop.windows(SAMPLE_TITLE) or window.poll() is not None, "a window on the sample")
        desktop.settle()
        desktop.screenshot(screenshot)
        expect_clean_logs(user_data)
        expect(window.poll() is None, f"The window ended with status {window.returncode}.")


if __name__ == "__main__":
    run_script(main)
