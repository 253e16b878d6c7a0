"""Where Ricochet finds its own files, and where it keeps the user's."""

import os
from pathlib import Path

from platformdirs import user_data_path

# These stand beside the package in a checkout, a wheel and the installer alike.
RESOURCES = Path(__file__).resolve().parent.parent / "resources"
DOCS = RESOURCES.parent / "docs"
SAMPLE_MOD = RESOURCES / "sample"
YR_SAMPLE_MOD = RESOURCES / "sample-yr"
LOG_BYTES = 256 * 1024  # A log in the user's folder starts afresh past this size.


def user_data() -> Path:
    """The folder of settings, backups, recovery data and logs. It may not exist yet."""
    return Path(os.environ.get("RICOCHET_DATA") or user_data_path("Ricochet", appauthor=False))
