"""`ricochet-cli`: the editor for scripts and for a mod's own CI. Commands import only what they need."""

import gc
import io
import sys
from collections.abc import Sequence

from editor.cli.arguments import make_parser
from editor.cli.printing import tell
from editor.errors import Refusal

UNUSABLE = 2


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    gc.disable()  # A command builds one mod and ends, so looking for cycles would only cost time.
    try:
        call = make_parser().parse_args(argv)
        return call.run(call) or 0
    except (Refusal, OSError) as refusal:
        tell(str(refusal))
        return UNUSABLE
    finally:
        gc.enable()
