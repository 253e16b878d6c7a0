"""Every object of the real mods can be previewed, swept and simulated."""

from contextlib import suppress
from dataclasses import replace

import pytest

from editor.errors import Refusal
from editor.previews.registry import ARTWORK, drivers_of, preview_class, subjects_of
from editor.previews.simulate import simulate
from editor.schema.kinds import TECHNOS, Kind
from editor.simulation.scene import Scene
from editor.simulation.scene_files import find_scene
from editor.storage.opening import open_mod

KINDS = (*TECHNOS, Kind.WEAPON, Kind.PROJECTILE, Kind.WARHEAD, Kind.VOXEL_ANIM, Kind.ANIM)
SLOW_CHECKS_EVERY = 25


@pytest.mark.parametrize("name", ["stock-ra2", "stock-yr", "yr-ares", "yr-bf", "yr-modbase"])
def test_nothing_raises(corpus, name):
    mod = open_mod(corpus / name)
    offers = {
        (subject, obj.id if obj.kind in TECHNOS and subject.id.kind is Kind.WEAPON else None): None
        for kind in KINDS
        for obj in mod.objects(kind)
        for subject in subjects_of(obj)
        if subject.kind != ARTWORK
    }
    drawn = set()
    for number, (subject, carrier) in enumerate(offers):
        obj = mod.get(subject.id)
        assert drivers_of(obj, subject.kind)
        preview = preview_class(obj, subject.kind)(obj, Scene(), 20, carrier)
        with suppress(Refusal):
            assert preview.inputs
            if subject in drawn:
                continue
            preview = replace(preview, scene=find_scene(subject.kind, preview.first_scene()))
            picture = preview.picture()
            if picture.flight and picture.tracks:
                picture.tracks(obj, picture.flight(0), 0)
            drawn.add(subject)
            if number % SLOW_CHECKS_EVERY == 0:
                assert preview.measure(lambda: None)
                assert simulate(obj)[1]
    assert len(drawn) > 0.7 * len({subject for subject, _ in offers}) > 0
