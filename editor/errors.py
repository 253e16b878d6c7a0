"""The exception whose message is shown to the user."""


class Refusal(Exception):
    """Something cannot be opened, written or done. The message names the cause in one line."""
