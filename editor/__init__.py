"""Ricochet, an editor for the rules and art files of Tiberian Sun."""

__version__ = "0.1.0"
