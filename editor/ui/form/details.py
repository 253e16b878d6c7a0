"""Under the form: all that is known about the focused key, and what uses the object."""

from collections.abc import Callable
from functools import partial
from html import escape

from PySide6.QtCore import QEvent, QUrl
from PySide6.QtWidgets import QFrame, QTextBrowser

from editor.checks.problem import Problem, Severity
from editor.games.file_roles import CLIENT_INHERITS, INHERITS
from editor.mod.ai_texts import AiUse, ai_uses
from editor.mod.comments import commented_lines
from editor.mod.model import GameObject
from editor.mod.numbered_lists import numbered_list
from editor.mod.parts import Source
from editor.mod.records import ObjectId
from editor.schema.keys import Key
from editor.ui.form.comment_commands import bring_back
from editor.ui.form.inheritance import heirs_of
from editor.ui.form.remarks import origin_of, remarks_on
from editor.ui.keyboard import FocusRing
from editor.ui.shared_art import OFFER, offer_own_copy, sharers, sharing_note
from editor.ui.style import link_html, muted_html, severity_colour
from editor.ui.workspace import Workspace
from editor.wording import listing

_USERS_SHOWN, _COMMENTED_SHOWN = 12, 4
_ALL_USERS, _OWN_ART = "all", "art"
_PARENT_HELP = "Names the section that supplies the keys which this one lacks."
_NO_HELP = "Not in Ricochet's catalogue. It is written just as you type it."
_Place = tuple[ObjectId, Key | None]
_Target = Problem | _Place | Callable[[], None]


class Details(QTextBrowser):
    """The details pane. Text from the mod is escaped, and each link is an index into `_links`."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setAccessibleName("Details")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setOpenLinks(False)
        FocusRing(self)
        self.document().setDocumentMargin(6)
        self.setMinimumHeight(3 * self.fontMetrics().height() + 18)
        self._workspace = workspace
        self._links: list[_Target] = []
        self._shown: tuple[GameObject | None, Key | None] = (None, None)
        self._expanded: ObjectId | None = None
        self._markup = ""
        self.anchorClicked.connect(self._open)

    def describe(self, obj: GameObject | None, key: Key | None) -> None:
        self._shown, self._links = (obj, key), []
        paragraphs = [*(self._about_key(obj, key) if key else self._about_object(obj)), self._users(obj)] if obj else []
        if obj and self._workspace.group:  # All but the key's help is about one object.
            paragraphs = [_help(key) if key else muted_html("An edit here changes all of the selected objects.")]
        markup = "".join(f"<p style='margin:0 0 3px 0'>{paragraph}</p>" for paragraph in paragraphs if paragraph)
        if markup != self._markup:
            self._markup = markup
            self.setHtml(markup)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self.toPlainText():
            self.describe(self._workspace.selected_object, self._shown[1])

    def _about_key(self, obj: GameObject, key: Key) -> list[str]:
        remarks = remarks_on(self._workspace, obj, key)
        written = remarks.setting.written
        comment = f" Comment: {written.comment}" if written and written.comment else ""
        shared = sharing_note(obj, key)
        return [
            shared and f"{escape(shared)} {link_html(_OWN_ART, OFFER)}",
            *map(self._problem, remarks.problems),
            _help(key),
            *(self._commented(obj, key, line) for line in commented_lines(obj, key)[:_COMMENTED_SHOWN]),
            muted_html("Right-click to add, remove or move an entry.") if numbered_list(obj, key) else "",
            muted_html(" ".join(filter(None, (remarks.idle, origin_of(obj, remarks.setting)))) + comment),
        ]

    def _commented(self, obj: GameObject, key: Key, line: Source) -> str:
        link = self._link(partial(bring_back, self._workspace, obj, key, line), "Bring it back")
        return f"{muted_html(f'Commented out in {line.file}, line {line.line}: {key.name}={line.text}')} {link}"

    def _about_object(self, obj: GameObject) -> list[str]:
        problems = [problem for problem in self._workspace.problems_of(obj.id) if problem.severity is not Severity.NOTE]
        return [*map(self._problem, problems[:5]), muted_html("Click a key to read what it does."), self._sharers(obj)]

    def _sharers(self, obj: GameObject) -> str:
        names = listing(other.name for other in sharers(obj))
        return names and f"<b>Shares its art</b> with {escape(names)}. {link_html(_OWN_ART, OFFER)}"

    def _problem(self, problem: Problem) -> str:
        colour = severity_colour(problem.severity).name()
        fix = self._link(problem, problem.fix.label) if problem.fix else ""
        return f"<span style='color:{colour}'>{problem.severity.capitalize()}:</span> {escape(problem.message)} {fix}"

    def _users(self, obj: GameObject) -> str:
        users = dict(() if obj.stray else reversed(obj.mod.references.used_by(obj.id)))
        named = [((user, key), user.name) for user, key in reversed(users.items())]
        every: list[tuple[_Target, str]] = [*named, *(((heir, None), f"{heir.name} (heir)") for heir in heirs_of(obj))]
        every += [(partial(self._show_line, use), use.label) for use in ai_uses(obj)]
        if not every and obj.stray:
            return "<b>Not used.</b> Nothing lists or names this section, so the game never reads it."
        if not every:
            is_type = obj.mod.profile.list_name(obj.kind) or obj.record.listed
            return muted_html("No other object names this one.") if is_type else ""
        links = [self._link(*user) for user in every[: None if self._expanded == obj.id else _USERS_SHOWN]]
        if len(links) < len(every):
            links.append(link_html(_ALL_USERS, f"and {len(every) - len(links)} more"))
        return f"<b>Used by</b>&nbsp; {', '.join(links)}"

    def _show_line(self, use: AiUse) -> None:
        self._workspace.line_requested.emit(*use.place)

    def _link(self, target: _Target, text: str) -> str:
        self._links.append(target)
        return link_html(len(self._links) - 1, text)

    def _open(self, url: QUrl) -> None:
        if url.path() == _ALL_USERS:
            self._expanded = self._workspace.selection
            self.describe(*self._shown)
        elif url.path() == _OWN_ART:
            offer_own_copy(self._workspace, self.window(), self._shown[0].id if self._shown[0] else None)
        elif isinstance(target := self._links[int(url.path())], Problem):
            from editor.ui.problems.fixing import apply_fix

            apply_fix(self._workspace, self.window(), target)
        elif callable(target):
            target()
        else:
            self._workspace.select(*target)


def _help(key: Key) -> str:
    about = key.help if key.is_known else _PARENT_HELP if key.name in (INHERITS, CLIENT_INHERITS) else _NO_HELP
    return f"<b>{escape(key.name)}</b>&nbsp; {escape(about)} {muted_html(key.added_by and f'Needs {key.added_by}.')}"
