"""Artwork on screen: cameos, the viewer and thumbnails."""
