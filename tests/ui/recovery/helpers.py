"""What another program does to a mod's files, and how to wait for the window to notice."""

from editor.mod.records import ObjectId
from editor.schema.kinds import Kind

WHEEL = ObjectId(Kind.VOXEL_ANIM, "WHEEL")
PATIENCE_MS = 15_000


def guarded(qtbot, window):
    qtbot.waitUntil(lambda: hasattr(window, "safeguards"), timeout=PATIENCE_MS)
    return window


def with_value(data, section, key, value):
    head, header, rest = data.partition(f"\n[{section}]".encode())
    before, name, after = rest.partition(f"\n{key}=".encode())
    assert header and name
    return head + header + before + name + value.encode() + after[after.index(b"\r\n") :]


def set_outside(path, section, key, value, *, by_rename=False):
    data = with_value(path.read_bytes(), section, key, value)
    target = path.with_suffix(".swp") if by_rename else path
    target.write_bytes(data)
    target.replace(path)


def wheel(window, key):
    return window.workspace.mod.get(WHEEL).text(key)


def until(qtbot, condition):
    qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE_MS)
