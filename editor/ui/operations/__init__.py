"""The dialogs of whole-object work."""
