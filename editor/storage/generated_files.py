"""Files that say that another program writes them, so that an edit would not last."""

import re

from editor.ini.lines import comment_of
from editor.mod.model import Mod

_SAYS_SO = re.compile(
    r"^\W*(this (file )?(is|was|has been) )?"
    r"((auto(matically)?[- ]?)generated\b|generated (by|from|with|automatically|file)\b)",
    re.IGNORECASE,
)
_TOP_LINES = 5


def generated_warning(mod: Mod, name: str) -> str | None:
    """What to tell someone who is about to edit this file, if its first lines say that it is generated."""
    if mod.files[name].preprocessed:
        return None
    document = mod.documents[name]
    comments = map(comment_of, document.blocks[0].text.split("\n", _TOP_LINES)[:_TOP_LINES])
    if said := next(filter(_SAYS_SO.match, comments), None):
        quoted = document.decode(said[:200])
        return f'{name} says "{quoted}". Edits to it will be lost when it is generated again, so edit its source.'
    return None
