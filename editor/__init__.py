"""Ricochet, an editor for the rules and art files of Westwood's isometric games."""

__version__ = "0.2.0"
