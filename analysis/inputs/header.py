"""The `format` and `game` keys that any of our files may begin with."""

from collections.abc import Mapping, Sequence
from typing import Final

from pydantic import BaseModel

from ...sim.engine.game import Game
from ...sim.engine.registry import ALIASES
from ...sim.errors import InputError
from ...sim.names import choose, fold, quoted
from .conform import field_types, shown
from .document import Document
from .numbers import whole_number
from .toml import set_twice

FORMAT: Final = 1


def read_header(
    document: Document, games: Sequence[Game], *, expected: Game | None = None, newest: int = FORMAT
) -> tuple[Game | None, Document]:
    """The game that the file names, if it does, and the document without its header.

    Refuses a format above `newest`, and a game other than the `expected` one.
    """
    format_key, game_key = _key(document, "format"), _key(document, "game")
    if format_key is not None:
        _check_format(document, format_key, newest)
    game = None
    if game_key is not None:
        game = _named_game(document, game_key, [*games, expected] if expected else games)
        if expected and game.name != expected.name:
            raise document.error(f"this file is for {game.title}, not {expected.title}.", game_key)
    body = {key: value for key, value in document.data.items() if key not in (format_key, game_key)}
    return game, Document(document.source, body, document.places)


def refuse_other_game(
    document: Document, title: str, model: type[BaseModel], others: Mapping[str, type[BaseModel]]
) -> None:
    """Say so if the keys are plainly those of another game's model. `others` is keyed by title."""
    typed = {fold(str(key).partition(".")[0]): key for key in document.data}
    ours = field_types(model).keys()
    for other_title, other in others.items():
        theirs = field_types(other).keys()
        foreign = [key for folded, key in typed.items() if folded in theirs - ours]
        if foreign and not typed.keys() & (ours - theirs):
            raise document.error(
                f"this seems to be for {other_title}, not {title}, which has no {quoted(foreign[0])}.",
                foreign[0],
            )


def _key(document: Document, name: str) -> str | None:
    keys = [str(key) for key in document.data if fold(str(key)) == name]
    if len(keys) > 1:
        raise document.error(set_twice((name,), document.places[keys[0],]), keys[1])
    return keys[0] if keys else None


def _check_format(document: Document, key: str, newest: int) -> None:
    version = whole_number(document.data[key])
    if version is None or version < 1:
        raise document.error(f'"format" must be {newest} or left out, not {shown(document.data[key])}.', key)
    if version > newest:
        raise document.error(
            f"this file has format {shown(version)}, but this release reads up to format {newest}. "
            "Upgrade meeplecarlo to open it.",
            key,
        )


def _named_game(document: Document, key: str, games: Sequence[Game]) -> Game:
    name = document.data[key]
    if not isinstance(name, str):
        raise document.error(f'"game" must be the name of a game, not {shown(name)}.', key)
    by_name = {game.name: game for game in games}
    aliases = {alias: name for alias, name in ALIASES.items() if name in by_name}
    try:
        return by_name[choose(name, by_name, "game", aliases)]
    except InputError as error:
        raise document.error(str(error), key) from None
