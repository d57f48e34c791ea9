"""Builds a game's settings from a preset, a rules file and single changes."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from operator import methodcaller
from pathlib import Path
from typing import Any

from ...sim.engine.game import Game
from ...sim.engine.settings import Settings, in_full
from ...sim.errors import InputError
from ...sim.names import choose, quoted
from .conform import conform, shown
from .document import Document
from .header import read_header, refuse_other_game
from .toml import read_document
from .validation import validate
from .values import parse_change

log = logging.getLogger(__name__)


def resolve_settings(
    game: Game,
    *,
    preset: str | None = None,
    rules: str | Path | None = None,
    changes: Mapping[str, Any] | Sequence[str] = (),
    base: Settings | None = None,
    others: Sequence[Game] = (),
    option: str = "--set",
    players: int | None = None,
) -> Settings:
    """`base` or the defaults, then the preset, the rules file and the changes: tables merge, lists replace.

    `changes` is a dict with dotted or nested keys, or `KEY=VALUE` strings, which messages ascribe to
    `option`. `others` are the games to recognise input for, if it was meant for one of them. With
    `players`, settings that this many cannot play with are refused too.
    """
    model = game.settings_type
    if base is not None and not isinstance(base, model):
        raise InputError(f"these settings are for {base.game_title}, not {game.title}.")
    documents = []
    if preset is not None:
        name = choose(preset, game.presets, f"{game.title} preset")
        documents.append(Document(f"preset {name}", dict(game.presets[name])))
    unlabelled = []
    if rules is not None:
        named, body = read_header(read_document(rules), others, expected=game)
        documents.append(body)
        unlabelled = [] if named else [body]
    changed = _as_documents(changes, option)
    for document in unlabelled + changed:
        refuse_other_game(document, game.title, model, {other.title: other.settings_type for other in others})
    check = None if players is None else methodcaller("check_players", players)
    settings = validate(model, *documents, *changed, base=base or model(), what="setting", check=check)
    earlier: dict[str, Any] = {}
    for document in changed:
        for key, value in dotted(conform(document, model).data):
            if earlier.get(key, value) != value:
                log.warning("%s replaces an earlier value of %s.", document.source, quoted(key))
            earlier[key] = value
    return settings


def _as_documents(changes: Mapping[str, Any] | Sequence[str], option: str) -> list[Document]:
    if isinstance(changes, Mapping):
        return [Document("", dict(changes))]
    texts = changes if isinstance(changes, Sequence) and not isinstance(changes, str) else [changes]
    for text in texts:
        if not isinstance(text, str):
            raise InputError(f'settings are given as a dict or as "KEY=VALUE" texts, not {shown(text)}.')
    return [parse_change(text, option) for text in texts]


def changed_settings(settings: Settings, base: Settings | None = None) -> dict[str, Any]:
    """The settings that differ from `base` or the defaults, by dotted key, as plain JSON values."""
    defaults = dict(dotted(in_full(base or type(settings)())))
    current = dotted(in_full(settings))
    return {key: value for key, value in current if key not in defaults or defaults[key] != value}


def dotted(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, Mapping):
            yield from dotted(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value
