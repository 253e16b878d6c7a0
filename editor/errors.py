"""The one error that is meant for the user's eyes."""


class Refusal(Exception):
    """Something cannot be opened, written or done. The message names the cause in one line."""
