"""The position that is being set up: where it comes from, its history, and its screen."""

from __future__ import annotations

import logging
from copy import deepcopy
from pathlib import Path
from typing import Any, Final

from ...analysis.inputs import PathLike
from ...analysis.inputs.conform import conform
from ...analysis.inputs.document import Document
from ...analysis.inputs.positions import open_position
from ...analysis.inputs.settings import changed_settings
from ...analysis.inputs.toml import parse_document
from ...analysis.play.seating import Seating
from ...analysis.play.shelf import Shelf
from ...sim.engine.guide import Guide
from ...sim.engine.position import Impossible
from ...sim.engine.registry import extra
from ...sim.errors import InputError
from ...sim.words import listed, opening
from .editor import Choice, Editor, Item, Keys, Tray, key_of
from .screens import Json, board

_MOST_UNDONE: Final = 200

log = logging.getLogger("meeplecarlo.play")


def read_editor(kind: type[Editor], seating: Seating, source: PathLike | Document) -> Editor:
    game, body, in_file = open_position(source, known=seating.game)
    model, settings = extra(game, Guide).position, seating.overlay(in_file)
    typed = conform(body, model)
    try:
        settings.check_players(model.model_validate(typed.data).count_players())
    except InputError as error:
        raise typed.error(str(error), *getattr(error, "path", ["seat"])) from None
    editor = kind(game, settings, typed.data | {"seat": dict(sorted(typed.data["seat"].items()))})
    try:
        editor.split()
    except Impossible as error:
        raise typed.error(str(error), *error.path) from None
    return editor


class Workbench:
    """The draft is saved at each change, and taken up again at the next start."""

    def __init__(
        self, kind: type[Editor], seating: Seating, shelf: Shelf, given: Editor | None = None
    ) -> None:
        """A `given` position comes before the draft, which is then one undo away. An edit sets it aside."""
        self._kind, self._seating, self._shelf = kind, seating, shelf
        self._earlier: list[Editor] = []
        self.editor, self._drafted = self._blank(), ""
        if shelf.draft.exists():
            try:
                self.editor = read_editor(kind, seating, shelf.draft)
                self._drafted = self.editor.text()
            except InputError as error:
                log.warning("%s That draft is left out.", error)
        if given and given.text() != self._drafted:
            self._earlier, self.editor, self._drafted = [self.editor] * bool(self._drafted), given, ""

    def _blank(self) -> Editor:
        editor = self._kind(self._seating.game, self._seating.settings, {})
        editor.keys |= editor.blank(self._seating.players)
        return editor

    def _draft(self, text: str) -> None:
        """As it reads back, so that the next start knows its own. If it would not open, it is refused."""
        text = read_editor(self._kind, self._seating, parse_document(text, self._shelf.draft.name)).text()
        self._shelf.write(self._shelf.draft, text, replaces=self._drafted)
        self._drafted = text

    def _replace(self, editor: Editor) -> None:
        if (text := editor.text()) != self.editor.text():
            self._draft(text)
            self._earlier = [*self._earlier[-_MOST_UNDONE:], self.editor]
        self.editor = editor

    def load(self, source: PathLike | Document) -> None:
        self._replace(read_editor(self._kind, self._seating, source))

    def clear(self) -> None:
        self._replace(self._blank())

    def edit(self, action: str, key: str, index: int) -> None:
        editor = self._kind(self.editor.game, self.editor.settings, deepcopy(self.editor.keys))
        editor.edit(action, key, index)
        self._replace(editor)

    def undo(self) -> None:
        if not self._earlier:
            raise InputError("there is no change to undo.")
        self._draft(self._earlier[-1].text())
        self.editor = self._earlier.pop()

    def possible(self) -> Keys:
        if faults := self.editor.check()[0]:
            raise InputError(f"this position cannot be: {faults[0]}")
        return self.editor.position()

    def save(self) -> Path:
        self.possible()
        return self._shelf.save_position(self.editor.text())

    def screen(self) -> Json:
        editor = self.editor
        (layers, spots), (faults, notices) = editor.drawing(), editor.check()
        told = [editor.on_the_form(fault) for fault in faults]
        if told and editor.text() == self._blank().text():
            told = [("the table is empty so far.", [])]

        def shown(items: list[Item]) -> list[Json]:
            return [{"words": item.words, "icon": item.icon, "width": item.width} for item in items]

        def field(each: Choice | Tray) -> Json:
            is_at_fault = any(each.path in paths for _, paths in told)
            own: dict[str, Any] = (
                {"held": shown(editor.held(each))}
                if isinstance(each, Tray)
                else {"chosen": editor.chosen(each)}
            )
            return (
                {"key": key_of(each), "label": each.label, "offers": shown(editor.offers(each))}
                | own
                | {"isAtFault": is_at_fault}
            )

        is_draft_behind = self._earlier and not self._drafted
        if changed := list(changed_settings(editor.settings)):
            notices.append(f"Settings that differ from the defaults: {listed(changed)}.")
        return {
            "prompt": "Undo brings back your last draft." if is_draft_behind else editor.prompt,
            "board": board(editor.picture),
            "layers": layers,
            "spots": {number: vars(spot) for number, spot in spots.items()},
            "marked": editor.spots_named(faults, spots),
            "faults": [opening(words) for words, _ in told],
            "notices": notices,
            "palette": list(map(field, editor.palette())),
            "groups": [
                {"title": group.title, "isRare": group.is_rare, "fields": list(map(field, group.fields))}
                for group in editor.groups()
            ],
            "canUndo": bool(self._earlier),
        }
