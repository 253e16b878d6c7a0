"""Whether and how some houses can build an object, with links to the objects and to the keys at fault."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from html import escape

from PySide6.QtCore import QEvent, QUrl
from PySide6.QtWidgets import QFrame, QTextBrowser

from editor.checks.problem import Severity
from editor.mod.model import GameObject
from editor.mod.records import ObjectId
from editor.tech.cheapest import Way
from editor.tech.figures import build_frames, price
from editor.tech.gates import Obstacle
from editor.tech.model import Tech, tech_of
from editor.tech.words import gift_sentence, how_got, remarks, title_of
from editor.ui.style import link_html, muted_html, severity_colour, success_colour
from editor.ui.workspace import Workspace
from editor.wording import counted


class VerdictView(QTextBrowser):
    """Houses with the same answer share one paragraph."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._houses: Sequence[str] = ()
        self._links: dict[tuple[ObjectId, str | None], int] = {}
        self._html = ""
        self.setAccessibleName("Who can build it")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setOpenLinks(False)
        self.document().setDocumentMargin(8)
        self.anchorClicked.connect(self._follow)

    def show_for(self, houses: Sequence[str]) -> None:
        """Show the answers for the workspace's selection."""
        self._houses, self._links = houses, {}
        obj, tech = self._workspace.selected_object, tech_of(self._workspace.mod)
        answers = defaultdict(list)
        for house in houses:
            if obj:
                way, obstacles = tech.verdict(obj.id, house)
                body = self._way(tech, obj, house, way) if way else self._obstacles(obstacles)
                gift = gift_sentence(tech, obj.id, house)
                answers[way is not None, "".join(body) + f"<p>{muted_html(gift)}</p>" * bool(gift)].append(house)
        ordered = sorted(answers.items(), key=lambda answer: not answer[0][0])
        html = "".join(_heading(names, can=can) + body for (can, body), names in ordered)
        if not tech.houses:
            html = "The rules list no house, so nobody can build this."
        if html != self._html:
            self._html, place = html, self.verticalScrollBar().value()
            self.setHtml(html)
            self.verticalScrollBar().setValue(place)

    def event(self, event: QEvent) -> bool:
        if event.type() is QEvent.Type.PaletteChange and self.isVisible():
            self.show_for(self._houses)
        return super().event(event)

    def _way(self, tech: Tech, obj: GameObject, house: str, way: Way) -> Iterator[str]:
        seconds = build_frames(obj, house) / self._workspace.frames_per_second
        yield f"<p>{counted(price(obj, house), 'credit')}, built in {counted(round(seconds, 1), 'second')}.</p>"
        yield '<table style="margin-top: 6px" cellspacing="0" cellpadding="2">'
        for number, step in enumerate(way.order, 1):
            title = title_of(tech.mod, step.object)
            name = self._link(title, step.object) + muted_html(f" {step.object.name}" * (title != step.object.name))
            cost = how_got(step).replace(" ", "&nbsp;")
            yield f'<tr><td align="right">{number}.</td><td>{name}</td><td align="right">&nbsp;{cost}</td></tr>'
        total = counted(way.cost, "credit").replace(" ", "&nbsp;")
        yield f'<tr><td></td><td><b>To unlock it</b></td><td align="right">&nbsp;<b>{total}</b></td></tr></table>'
        yield from (f"<p>{muted_html(remark)}</p>" for remark in remarks(tech, obj.id, way))

    def _obstacles(self, obstacles: Sequence[Obstacle]) -> Iterator[str]:
        for _, sentence, one, key, _ in obstacles:
            link = self._link(f"Go to {key} of {one.name}", one, key) if key else ""
            yield f"<p>{escape(sentence)}<br>{link}</p>"

    def _link(self, text: str, one: ObjectId, key: str | None = None) -> str:
        return link_html(self._links.setdefault((one, key), len(self._links)), text)

    def _follow(self, url: QUrl) -> None:
        self._workspace.select(*list(self._links)[int(url.toString())])


def _heading(houses: list[str], *, can: bool) -> str:
    colour = (success_colour() if can else severity_colour(Severity.ERROR)).name()
    answer = f'<span style="color: {colour}">{"✓ Yes" if can else "✗ No"}</span>'
    return f'<p style="margin-top: 16px"><b>{answer} for {escape(", ".join(houses))}</b></p>'
