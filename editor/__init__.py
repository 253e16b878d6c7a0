"""Ricochet, an editor for the rules and art files of Tiberian Sun and Red Alert 2."""

__version__ = "0.2.0"
