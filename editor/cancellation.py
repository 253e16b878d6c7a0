"""Lets slow work be cancelled from another thread."""

from collections.abc import Callable

Checkpoint = Callable[[], None]
"""Slow work calls this every so often. It raises an exception once the work has been cancelled."""
