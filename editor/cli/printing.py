"""Results go to standard output, and remarks to standard error."""

import errno
import json
import re
import sys
from collections.abc import Iterable

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def tell(*messages: str) -> None:
    for message in dict.fromkeys(messages):
        print(f"ricochet-cli: {_CONTROL.sub(' ', ' '.join(message.splitlines()))}", file=sys.stderr)


def print_lines(lines: Iterable[str]) -> None:
    """Print with control characters replaced, so that a mod's text cannot send commands to the terminal."""
    try:
        print("".join(_CONTROL.sub("\N{REPLACEMENT CHARACTER}", line) + "\n" for line in lines), end="", flush=True)
    except OSError as error:
        sys.stdout = None  # Or Python would try again as it ends.
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # A reader such as `head` has all that it wants.
            raise


def print_json(data: object) -> None:
    print_lines([json.dumps(data)])
