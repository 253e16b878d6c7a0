"""What `simulate` reports for an object in a scene that the test has built."""

from editor.previews.debris import DebrisPreview
from editor.previews.registry import preview_class


def weapon_report(obj, scene):
    return preview_class(obj)(obj, scene, 20).report()


def debris_report(obj, scene):
    return DebrisPreview(obj, scene, 20).report()
