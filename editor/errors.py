"""The exceptions whose messages are shown to the user."""


class Refusal(Exception):
    """Something cannot be opened, written or done. The message names the cause in one line."""


class Incomplete(Refusal):
    """The user has yet to give something, so a dialog asks for it and does not call it a fault."""
