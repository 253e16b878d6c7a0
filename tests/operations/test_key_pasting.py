import pytest

from editor.errors import Refusal
from editor.ini.posted_text import MOST_CHARACTERS, read_post
from editor.operations.key_copying import as_text, set_keys
from editor.operations.key_pasting import pasted, plan_paste, section_names
from editor.schema.kinds import Kind
from tests.mods import mod_from_text, text_of

RULES = "[VehicleTypes]\n0=TANK\n1=JEEP\n[TANK]\nCost=1 ;why\nName=Big tank\n[JEEP]\nCost=2\n"
ART = "[TANK]\nCameo=TICON\n[JEEP]\nCameo=JICON\n[CAR]\nCameo=CICON\n"


def paste_on_jeep(text):
    mod, post = mod_from_text(RULES, ART), read_post(text)
    jeep = mod.object(Kind.VEHICLE, "JEEP")
    paste = plan_paste(mod, post, next(iter(section_names(post, jeep)), ""), [jeep.id], None)
    return pasted(mod, paste, [name for name, change in paste.changes.items() if change.wanted], None), paste


@pytest.mark.parametrize(
    "text",
    [
        "Cost=700\r\nSpeed=5",
        "Try this:[code][HTNK]\nCost=700 ;cheaper\nSpeed=5[/code]Have fun!",
        "> cost\u00a0=\u00a0700\n> SPEED = 5 // was 4",
        "```ini\n[Gun]\nDamage=1\n[HTNK]\nCost=700\nSpeed=5\n```",
        "Cost=700\ncost=1\nSpeed=5",
        "Set `Cost=700` and `Speed=5`, then test.",
        "1. [b]Cost=700[/b]<br>2. Speed=&quot;5&quot;",
    ],
)
def test_a_post_gives_the_same_lines_as_clean_text(text):
    assert text_of(paste_on_jeep(text)[0]) == RULES.replace("Cost=2\n", "Cost=700\nSpeed=5\n")


def test_copied_keys_go_to_the_rules_and_the_art_of_the_other_object():
    tank = mod_from_text(RULES, ART).object(Kind.VEHICLE, "TANK")
    mod, paste = paste_on_jeep(as_text(tank, set_keys(tank)))
    assert text_of(mod) == RULES.replace("Cost=2\n", "Cost=1\nName=Big tank\n") and not paste.left_out
    assert text_of(mod, "art.ini") == ART.replace("JICON", "TICON")


def test_art_keys_follow_a_new_image():
    assert text_of(paste_on_jeep("Cameo=NEW\nImage=CAR")[0], "art.ini") == ART.replace("CICON", "NEW")


def test_what_the_game_would_misread_is_left_out_with_its_reason():
    mod, paste = paste_on_jeep("Cost=lots\nVerses=1%\nPrimary=whatever you like\nName=Танк\nMyKey=1")
    assert text_of(mod) == RULES and not paste.is_obvious
    assert [line.partition("=")[0] for line in paste.left_out] == ["Cost", "Verses", "Primary", "Name"]


def test_one_key_is_pasted_unasked_only_if_there_is_nothing_to_say():
    assert [paste_on_jeep(text)[1].is_obvious for text in ("Cost=5", "Primary=Missing")] == [True, False]


def test_too_much_text_is_refused():
    with pytest.raises(Refusal, match="200,000"):
        read_post("x" * (MOST_CHARACTERS + 1))
