"""Random files, and random edits to them of the kinds that the window and a text editor make."""

from hypothesis import strategies as st

from editor.ini import editing, section_editing
from editor.ini.document import Document
from editor.ini.sections import read_section

LIST = "Animations"
NAMES, KEYS = "ABCD", "WXYZ"
_FILLER = st.sampled_from(["", "", "\n", ";note\n", "\n; banner\n\n", "\n;about\n", "junk\n"])


@st.composite
def files(draw):
    text = draw(_FILLER) + f"[{LIST}]\n0=First\n1=Second\n"
    for name in draw(st.permutations(NAMES)):
        text += f"{draw(_FILLER)}[{name}]\nName={name}\nImage={name}\nOwner={name}\nPrimary={name}\n"
        for key in draw(st.lists(st.sampled_from(KEYS), unique=True)):
            text += f"{draw(_FILLER)}{key}{draw(st.sampled_from(['=', ' = ']))}0{draw(st.sampled_from(['', ' ;c']))}\n"
    text = (text + draw(_FILLER)).replace("\n", draw(st.sampled_from(["\n", "\r\n"])))
    return Document.parse((text.rstrip() if draw(st.booleans()) else text).encode())


def edits(*verbs):
    one = st.tuples(st.sampled_from(verbs), st.sampled_from(NAMES), st.sampled_from(KEYS), st.sampled_from("123"))
    return st.lists(one, min_size=1, max_size=4)


ANY_EDITS = edits("set", "set", "reset", "append", "comment", "add", "rename", "remove")


def applied(document, steps, side):
    for verb, name, key, value in steps:
        if verb == "append":
            document = editing.append_entry(document, LIST, side + name + key + value)
        elif verb == "add":
            document = editing.set_value(document, side + name, key, value)
        elif name not in document.places:
            continue
        elif verb == "set":
            document = editing.set_value(document, name, key, value)
        elif verb == "reset":
            document = editing.remove_key(document, name, key)
        elif verb == "rename":
            document = section_editing.rename_section(document, name, f"{name}-{side}")
        elif verb == "remove":
            document = section_editing.remove_section(document, name)
        else:
            place = document.places[name][0]
            text = document.blocks[place].text.replace("\n", f"\n;{side} {name}{key}{value}\n", 1)
            document = document.rewritten(place, place + 1, text)
    return document


def values(document):
    return {
        (name, key): value
        for name in document.places
        for key, value in read_section(document, name).items()
        if name != LIST
    }
