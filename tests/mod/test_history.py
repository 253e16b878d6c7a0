import codecs

from editor.ini.document import Document
from editor.mod.history import Edit
from editor.schema.kinds import Kind
from tests.mods import mod_from_text


def test_a_byte_order_mark_is_undone_and_redone_like_any_other_byte():
    rules = b"[VehicleTypes]\n0=TANK\n"
    plain = mod_from_text(rules, engine="retail")
    assert plain.names(Kind.VEHICLE) == ["TANK"]
    edit = Edit.between(plain, plain.with_documents({"rules.ini": Document.parse(codecs.BOM_UTF8 + rules)}))
    marked = edit.applied_to(plain)
    assert (marked.documents["rules.ini"].data, marked.names(Kind.VEHICLE)) == (codecs.BOM_UTF8 + rules, [])
    undone = edit.inverted().applied_to(marked)
    assert (undone.documents["rules.ini"].data, undone.names(Kind.VEHICLE)) == (rules, ["TANK"])
