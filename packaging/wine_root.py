"""Unpack Debian 13's Wine into a private root folder, leaving the host's packages as they are."""

import subprocess
from pathlib import Path

from toolchain import empty_folder, expect, remove, run, step

RELEASE = "trixie"
KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"
WINE_PACKAGES = ("wine64", "fonts-dejavu-core")
HOST_PACKAGES = (
    *("dash", "coreutils", "grep", "sed", "util-linux", "libc-bin"),
    *("libfontconfig1", "libunwind8", "libxext6", "libxrender1"),
    *("libxrandr2", "libxi6", "libxcursor1", "libxcomposite1", "libxfixes3", "libxinerama1"),
)


def make_wine_root(root: Path) -> None:
    """Does nothing when the root is already complete."""
    last_made = root / "usr/bin/wine"
    if last_made.exists():
        return
    step("Unpacking Wine (once; 1.1 GB)")
    empty_folder(root)
    for folder in ("bin", "sbin", "lib", "lib64"):
        (root / "usr" / folder).mkdir(parents=True)
        (root / folder).symlink_to(f"usr/{folder}")
    for folder in ("proc", "dev", "sys", "root", "tmp"):
        (root / folder).mkdir()
    host = run("dpkg", "--print-architecture").strip()
    emulator = [] if host == "amd64" else ["box64"]
    unpack(root, "amd64", *WINE_PACKAGES)
    unpack(root, host, *emulator, *HOST_PACKAGES)
    mark_zlib_as_builtin(root)
    (root / "etc/passwd").write_text("root:x:0:0::/root:/bin/sh\n", encoding="utf-8")
    write_wrapper(root / "usr/lib/wine/wineserver", *emulator, "/usr/lib/wine/wineserver64")
    write_wrapper(last_made, *emulator, "/usr/lib/wine/wine64")


def unpack(root: Path, architecture: str, *packages: str) -> None:
    """Download the packages and all that they need with an apt state of their own, and run none of their scripts."""
    state = root / "apt"
    for folder in ("lists/partial", "archives/partial", "none"):
        (state / folder).mkdir(parents=True)
    (state / "status").touch()
    mirrors = run("apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian").split()
    expect(mirrors, "apt knows no Debian mirror. Run apt-get update first.")
    (state / "list").write_text(f"deb [signed-by={KEYRING}] {mirrors[0]} {RELEASE} main\n", encoding="utf-8")
    settings = {
        "APT::Architecture": architecture,
        "APT::Architectures": architecture,
        "Dir::State": state,
        "Dir::State::status": state / "status",
        "Dir::Cache": state,
        "Dir::Etc::SourceList": state / "list",
        "Dir::Etc::SourceParts": state / "none",
    }
    options = [f"-o{name}={value}" for name, value in settings.items()]
    run("apt-get", *options, "update")
    run("apt-get", *options, "install", "--yes", "--download-only", "--no-install-recommends", *packages)
    for package in sorted(state.glob("archives/*.deb")):
        with subprocess.Popen(["dpkg-deb", "--fsys-tarfile", package], stdout=subprocess.PIPE) as contents:
            subprocess.run(["tar", "-x", "--keep-directory-symlink", "-C", root], stdin=contents.stdout, check=True)
    remove(root, "apt")


def mark_zlib_as_builtin(root: Path) -> None:
    """What libwine's installation script would do."""
    library = bytearray((root / "usr/x86_64-w64-mingw32/lib/zlib1.dll").read_bytes())
    library[64:96] = b"Wine builtin DLL".ljust(32, b"\0")
    (root / "usr/lib/x86_64-linux-gnu/wine/x86_64-windows/zlib1.dll").write_bytes(library)


def write_wrapper(path: Path, *command: str) -> None:
    path.write_text(f'#!/bin/sh\nexec {" ".join(command)} "$@"\n', encoding="utf-8")
    path.chmod(0o755)
