"""The tech tree on the largest real mods."""

from collections.abc import Iterator
from itertools import count

import pyqtgraph as pg

from editor.mod.editing import set_value
from editor.storage.opening import open_mod
from editor.tech.branches import branches
from editor.tech.cheapest import cheapest_way
from editor.tech.model import Trees, tech_of
from editor.tech.reading import Reader
from tests.benchmarks.baselines import bare_repaint_ms, median_ms
from tests.benchmarks.inputs import LARGE, at_hand
from tests.conftest import CORPUS


def measure() -> Iterator[tuple[str, float, float, float]]:
    pg.mkQApp()
    repaint = bare_repaint_ms()
    for folder in at_hand(LARGE, CORPUS / "yr-ares"):
        for label, milliseconds, goal in _measure(open_mod(folder)):
            yield f"{folder.name}: {label}", milliseconds, repaint, goal


def _measure(mod):
    house = tech_of(mod).houses[0]
    tree, costs = tech_of(mod).trees.of(house), count(1)
    deepest = max(tree.buildable, key=tree.buildable.get)
    yield "read the keys and grow a house's tree", median_ms(lambda: branches(Trees(Reader().read(mod)).of(house))), 5
    yield (
        "the way to the last tier",
        median_ms(lambda: cheapest_way(tree, deepest, lambda one: mod.get(one)["Cost"])),
        1,
    )

    def edit_and_ask():
        tech = tech_of(set_value(mod, deepest, "Cost", str(next(costs))))
        return [tech.verdict(deepest, each) for each in tech.houses]

    yield "edit a Cost, and ask for every house", median_ms(edit_and_ask), 1
