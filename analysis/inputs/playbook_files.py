"""An ordered list of tips, as a TOML file."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any, Final

from ...sim.engine.game import Game, all_games, find_game
from ...sim.engine.policy import Policy, Strategy
from ...sim.engine.registry import extra
from ...sim.errors import InputError
from ...sim.names import choose, match, quoted
from ...sim.policies.playbook import MAX_TIPS, PLAYBOOK, book_of
from ...sim.policies.tips import Tips, checked_tip
from .conform import shown
from .document import Document
from .header import read_header
from .numbers import read_number
from .trained_files import label_of

TIPS, TIP = "tips", "tip"
_EXAMPLE: Final = f'{{ {TIP} = "NAME" }}'
_Numbers = tuple[tuple[str, float], ...]


def is_playbook(document: Document) -> bool:
    return match(TIPS, map(str, document.data)) is not None


def _read_tip(game: Game, row: Any, read_policy: Callable[[str], Policy]) -> Policy:
    keys = {str(key): value for key, value in row.items()} if isinstance(row, Mapping) else {TIP: row}
    name = keys.pop(match(TIP, keys) or TIP, None)
    if not isinstance(name, str):
        raise InputError(f"each tip is written as {_EXAMPLE}, with any numbers after it. This has no name.")
    library = extra(game, Tips).library
    tip = read_policy(name) if ".py" in name.lower() else library[choose(name, library, f"{game.title} tip")]
    numbers = {}
    for key, value in keys.items():
        if not tip.strategy.params:
            raise InputError(f"the tip {quoted(tip.name)} has no numbers, so leave out {quoted(key)}.")
        number = choose(key, tip.strategy.params, f"number of {tip.name}")
        if number in numbers:
            raise InputError(f"{quoted(number)} is set twice. Keep one.")
        typed = read_number(value) if isinstance(value, str) else None
        numbers[number] = shown(value) if isinstance(value, bool) else value if typed is None else typed
    return checked_tip(tip.with_params(**numbers))


@lru_cache(maxsize=32)
def _book(game: Game, file: Path, tips: tuple[tuple[Strategy, _Numbers, str | None], ...]) -> Policy:
    """So that a file which is named for two seats is one entrant."""
    return book_of(game, (Policy(code, dict(numbers), written) for code, numbers, written in tips), file)


def named_for(path: Path, book: Policy) -> Policy:
    return replace(book, given_label=label_of(find_game(book.game), path, PLAYBOOK))


def read_playbook(game: Game, document: Document, path: Path, read_policy: Callable[[str], Policy]) -> Policy:
    """`read_policy` reads a tip that is in a user's file."""
    _, body = read_header(document, all_games(), expected=game)
    key = match(TIPS, map(str, body.data))
    if others := [name for name in body.data if name != key]:
        what = f'a playbook has the keys "format", "game" and "{TIPS}", and not {quoted(str(others[0]))}.'
        raise body.error(what, others[0])
    rows, tips = body.data[key], []
    if not isinstance(rows, list) or len(rows) > MAX_TIPS:
        raise body.error(f'"{TIPS}" must be a list of up to {MAX_TIPS}, such as [{_EXAMPLE}].', str(key))
    for index, row in enumerate(rows):
        try:
            tips.append(_read_tip(game, row, read_policy))
        except InputError as error:
            raise body.error(str(error), str(key), index) from None
    numbered = tuple((tip.strategy, tuple(tip.params.items()), tip.written) for tip in tips)
    return named_for(path, _book(game, path.resolve(), numbered))
