"""Reads a game from its file."""

from __future__ import annotations

import difflib
import inspect
import json
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from types import FunctionType
from typing import Any, Final
from weakref import WeakKeyDictionary

from pydantic import ValidationError

from ..engine.game import Game, Source
from ..engine.levers import Lever
from ..engine.policy import Policy
from ..engine.registry import made_games
from ..errors import InputError
from ..learning.learned import MASTER, TRAINED
from ..names import fold, nearest, printable, quoted, suggestion
from ..policies import restricted
from ..policies.playbook import PLAYBOOK
from ..policies.tips import checked_tip
from ..usercode.freezing import freeze, settled, without_numba
from ..usercode.scripts import Script, lock, run_script
from ..usercode.signing import SourceSigner
from ..usercode.sources import StaleSource
from .declaration import Declaration, name_for, settings_type
from .fields import EVERYONE, Grid, Move, Number, Part, is_bounded, one_line
from .functions import COMPILED, KNOWN, REQUIRED
from .game import SEARCH, Contents, game_of

_OPTIONAL: Final = ("TITLE", "MOST_MOVES", "HANDICAP", "OPEN_MOVES", "TIPS", "LEVERS")
_ALIKE: Final = 0.86
_games: WeakKeyDictionary[Script, Game] = WeakKeyDictionary()


def load_game(path: str | Path) -> Game:
    """The file is run again only if it has changed."""
    with lock:
        if (script := run_script(path)) not in _games:
            try:
                _games[script] = _read(script)
            except InputError as error:
                raise InputError(f"{printable(str(path))}{_line_of(script, str(error))}: {error}") from None
        made_games[_games[script].name] = _games[script]
        return _games[script]


def _line_of(script: Script, message: str) -> str:
    """Where the file sets the first name that the message holds in quotation marks or capitals."""
    named = re.search(r'"(\w+)"|\b([A-Z_]{4,})\b', message)
    pattern = named and rf"(?m)^[ \t]*(def )?{named[1] or named[2]}\b *[=(:]"
    found = re.search(pattern, script.source) if pattern else None
    return f", line {script.source.count(chr(10), 0, found.start()) + 1}" if found else ""


def _read(script: Script) -> Game:
    declared, names = _declaration(script), script.names
    functions = {name: _function(names, name) for name in KNOWN if name in names or name in REQUIRED}
    for name, part in declared.of_kind(Number, Grid):
        if part.seen_by != EVERYONE and not is_bounded(part) and "sample" not in functions:
            raise InputError(
                f"the field {quoted(name)} is hidden, so bots must guess it. Give it a low and a high, "
                "or write sample(game, rng)."
            )
    bots, tips = _policies(names)
    contents = Contents(
        functions,
        bots,
        tips,
        _levers(declared, names.get("LEVERS", {})),
        bool(names.get("HANDICAP", True)),
        names.get("OPEN_MOVES") is True,
        _lookalikes(names),
    )
    played = [functions.get(name) for name in COMPILED]
    played += [each.strategy.function for each in (*bots.values(), *tips.values())]
    signed = [played, json.dumps([declared.players, declared.most_moves, declared.without_words()])]
    try:
        signature = SourceSigner(names["__name__"], {}).digest(signed)[:16]
    except StaleSource:
        raise InputError(
            "a module that it imports has changed since Python read it. Restart Python."
        ) from None
    return game_of(declared, contents, Source(script.file, declared.as_json(), signature))


def _lookalikes(names: Mapping[str, Any]) -> dict[str, str]:
    absent = {fold(name): name for name in (*KNOWN, *_OPTIONAL) if name not in names}
    close = {name: difflib.get_close_matches(fold(name), absent, 1, _ALIKE) for name in names}
    return {name: absent[found[0]] for name, found in close.items() if found}


def _declaration(script: Script) -> Declaration:
    names = script.names
    if not isinstance(state := names.get("State"), type):
        raise InputError(
            'this is not a game: it has no class State. "meeplecarlo new-game" writes an example.'
        )
    parts = {
        name: part
        for base in reversed(state.__mro__)
        for name, part in vars(base).items()
        if not name.startswith("__")
    }
    for name, part in parts.items():
        if not isinstance(part, Part):
            raise InputError(f"the field {quoted(name)} must be an mc.Setting, Number, Grid, Pile or Deck.")
    given = [each for value in names.values() for each in (value if isinstance(value, tuple) else [value])]
    sentences = {each.sentences for each in given if isinstance(each, Move)}
    if len(sentences) != 1:
        raise InputError(
            'name all kinds of move in one line, as in PASS, PLAY = mc.moves("pass", "play {card}").'
        )
    players = names.get("PLAYERS")
    counts: list[Any] = list(players) if isinstance(players, tuple | list | range) else [players]
    if not (
        counts and isinstance(counts[0], int) and counts == list(range(counts[0], counts[0] + len(counts)))
    ):
        raise InputError("say how many can play, as PLAYERS = 2, or with no gaps as PLAYERS = 3, 4, 5.")
    name = name_for(script.file)
    title = one_line(names.get("TITLE") or name.replace("_", " ").title(), "TITLE")
    return Declaration(
        name, title, (counts[0], counts[-1]), tuple(parts.items()), sentences.pop(), names.get("MOST_MOVES")
    )


def _function(names: Mapping[str, Any], name: str) -> Callable[..., Any]:
    function, wanted = without_numba(names.get(name)), f"({', '.join(KNOWN[name])})"
    if name not in names:
        close = nearest(name, [each for each, value in names.items() if isinstance(value, FunctionType)])
        hint = f"{quoted(close)} must be called {name}, or else " if close and close not in KNOWN else ""
        raise InputError(f"{hint}the game needs a function {name}{wanted}.")
    if not isinstance(function, FunctionType) or function.__code__.co_argcount != len(KNOWN[name]):
        raise InputError(f"{quoted(name)} must be a function of {wanted}.")
    if inspect.isgeneratorfunction(function) or inspect.iscoroutinefunction(function):
        raise InputError(f"{quoted(name)} must be a plain function of {wanted}, with no yield or async.")
    return settled(freeze(function, copy_data=True))


def _policies(names: Mapping[str, Any]) -> tuple[dict[str, Policy], dict[str, Policy]]:
    """The bots, and the tips."""
    listed = names.get("TIPS", ())
    every = {name: each for name, each in names.items() if isinstance(each, Policy) and not each.game}
    for each in listed if isinstance(listed, list | tuple) else [None]:
        if each not in every.values():
            which = f" {each.__name__} has not." if isinstance(each, FunctionType) else ""
            raise InputError(
                f"TIPS must list functions of this file that have @mc.heuristic above them.{which}"
            )
    for name, policy in every.items():
        settled(policy.strategy.function)
        if name in ("random", SEARCH, MASTER, PLAYBOOK, TRAINED, restricted.NAME):
            raise InputError(f"the bot {quoted(name)} has a name that meeplecarlo uses itself. Rename it.")
    tips = {name: checked_tip(each) for name, each in every.items() if each in listed}
    return {name: each for name, each in every.items() if name not in tips}, tips


def _levers(declared: Declaration, given: Any) -> tuple[Lever, ...]:
    if not (isinstance(given, Mapping) and all(isinstance(each, Mapping) for each in given.values())):
        raise InputError('LEVERS maps each house rule to its settings, as in {"Play to 50.": {"goal": 50}}.')
    model = settings_type(declared)
    for changes in given.values():
        if unknown := [str(key) for key in changes if key not in model.model_fields]:
            hint = suggestion(unknown[0], model.model_fields)
            raise InputError(f"LEVERS has the unknown setting {quoted(unknown[0])}. {hint}")
        try:
            model(**changes)
        except ValidationError as error:
            first = error.errors()[0]
            raise InputError(f"LEVERS has a bad {quoted(str(first['loc'][0]))}: {first['msg']}.") from None
    return tuple(
        Lever(dict(changes), one_line(text, "a rule in LEVERS"), 1.0) for text, changes in given.items()
    )
