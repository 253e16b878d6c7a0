"""Set up a private environment in `.venv`, then start Ricochet or its tests. Needs only Python 3.11 or later.

python run.py [PATH]         the editor
python run.py test [ARGS]    the tests, on up to four cores; ARGS go to pytest
python run.py bench [ARGS]   the benchmarks
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
COMMANDS = {
    "test": ("[test]", "pytest", "--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal"),
    "bench": ("[test,bench]", "tests.benchmarks"),
}


def set_up(extras: str) -> None:
    """Install once for each version of pyproject.toml."""
    project = (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)
    done = ENVIRONMENT / f"installed{extras}-{hashlib.sha256(project).hexdigest()[:12]}"
    if not done.exists():
        print("Setting up .venv. This takes a minute, the first time only.", flush=True)
        if not PYTHON.exists():
            venv.create(ENVIRONMENT, with_pip=True)
        if subprocess.run([PYTHON, "-m", "pip", "install", "--quiet", "--editable", f".{extras}"], cwd=ROOT).returncode:
            sys.exit("Setting up failed: see pip's message above.")
        done.touch()


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Ricochet needs Python 3.11 or later.")
    if arguments and arguments[0] in COMMANDS:
        extras, *command = COMMANDS[arguments[0]]
        set_up(extras)
        return subprocess.run([PYTHON, "-m", *command, *arguments[1:]], cwd=ROOT).returncode
    set_up("")
    return subprocess.run([PYTHON, "-m", "editor.ui.app", *arguments]).returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
