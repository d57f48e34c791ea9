"""Record files: a game's settings, its seed and every choice made. Reading one runs no policy."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any, Final

from pydantic import Field

from ...sim.engine.game import Game
from ...sim.engine.guide import Guide
from ...sim.engine.policy import Policy
from ...sim.engine.position import Part, SeatNumber, Words, number_in
from ...sim.engine.registry import extra, names_game
from ...sim.engine.settings import Settings
from ...sim.errors import InputError
from ...sim.names import fold, quoted
from ...sim.play.match import Match
from ..inputs import PathLike, user_path
from ..inputs.command_lines import is_restricted
from ..inputs.conform import conform
from ..inputs.document import Document
from ..inputs.game_files import read_game_file, write_game_file
from ..inputs.lineup import read_policy, told_apart, write_policy
from ..inputs.numbers import MAX_GAMES, MAX_SEED
from ..inputs.policy_files import is_shipped
from ..inputs.positions import state_in
from ..inputs.text import narrow
from ..inputs.validation import validate
from ..runs.folder import MANIFEST

FORMAT: Final = 1
_NAMES_NO_FILE: Final = re.compile(r"\w+(:\w+=[-+.\de]+)*", re.ASCII)
_Number = Annotated[int, Field(ge=1, le=MAX_GAMES)]


class _Seat(Part):
    label: Annotated[str, Field(min_length=1, max_length=10_000)] | None = None
    policy: str | None = None
    traits: Mapping[str, float] = {}


class _Keys(Part):
    seed: Annotated[int, Field(ge=0, le=MAX_SEED)]
    number: _Number = 1
    deal: _Number | None = None
    choices: Words
    scores: tuple[int, ...] | None = None
    you: SeatNumber | None = None
    taken_back: tuple[_Number, ...] = ()
    command: str | None = None
    seat: Mapping[int, _Seat]
    position: Mapping[str, Any] | None = None


@dataclass(frozen=True)
class Record:
    match: Match  # it deals the game, and its policies are never asked
    number: int
    deal: int
    choices: list[int]
    scores: list[int] | None
    policies: list[Policy | None]  # by seat: the built-in one that played, if one did
    document: Document
    you: int | None = None  # the seat that a person played, from 0
    taken_back: tuple[int, ...] = ()  # the number of each decision that they took back
    command: str | None = None  # with which they go on
    position: Mapping[str, Any] | None = None  # the keys of the one that it starts from
    start: Any = None  # the state of that position

    def misfit(self, what: str, key: str) -> InputError:
        rules = ", its game's file" * bool(self.match.game.source)
        return self.document.error(
            f"{what}. The record is damaged, or its seed{rules} or settings were changed.", key
        )


def is_record(source: object) -> bool:
    """Whether an argument is meant as one: a file, or a file's text."""
    if not isinstance(source, str | os.PathLike):
        return False
    text, path = os.fspath(source), user_path(source)
    if "\n" in text:
        return True
    is_file = os.path.isfile(path) and path.name != MANIFEST and not names_game(text)  # noqa: PTH113 (never raises)
    return is_file or (path.suffix.lower() == ".toml" and not os.path.lexists(path))


def read_record(source: PathLike, trust: bool = False, known: Game | None = None) -> Record:
    game, body, settings = read_game_file(source, "record", FORMAT, trust, known)
    if "choices" not in {fold(str(key)) for key in body.data}:
        raise body.error('this is not a record: it has no "choices". replay --out game.toml writes one.')
    keys, document = validate(_Keys, body), conform(body, _Keys)
    players = len(keys.seat)
    if sorted(keys.seat) != list(range(1, players + 1)):
        raise document.error("each player needs a table, [seat.1], [seat.2] and so on, without gaps.", "seat")
    try:
        settings.check_players(players)
    except InputError as error:
        raise document.error(str(error), "seat") from None
    if keys.you and keys.you > players:
        raise document.error(f'"you" is {keys.you}, but there is no [seat.{keys.you}].', "you")
    seats = [_read_seat(game, document, number, keys.seat[number]) for number in range(1, players + 1)]
    lineup = tuple(told_apart([placeholder for placeholder, _ in seats]))
    return Record(
        Match(game, settings, lineup, keys.seed, fixed_seats=True),
        keys.number,
        keys.deal or keys.number,
        read_choices(document, keys.choices),
        None if keys.scores is None else list(keys.scores),
        [policy for _, policy in seats],
        document,
        keys.you and keys.you - 1,
        keys.taken_back,
        keys.command,
        *(() if keys.position is None else _read_position(game, settings, body, players)),
    )


def _read_position(game: Game, settings: Settings, body: Document, players: int) -> tuple[Any, Any]:
    """Its keys, and its state."""
    key = next(key for key in body.data if fold(str(key)).partition(".")[0] == "position")
    state = state_in(game, body.within(key), settings) if isinstance(body.data[key], dict) else None
    if state is None or state.players != players:
        raise body.error(f"[position] must be a table with {players} seats, as the record has.", key)
    return conform(body.within(key), extra(game, Guide).position).data, state


def _read_seat(game: Game, document: Document, number: int, seat: _Seat) -> tuple[Policy, Policy | None]:
    try:
        if unknown := seat.traits.keys() - game.traits.keys():
            raise InputError(f"a seat of {game.title} has no trait {quoted(min(unknown))}.")
        written = None if seat.policy is None else narrow(seat.policy).strip()
        if written is not None and not _NAMES_NO_FILE.fullmatch(written):
            raise InputError(f'"policy" must be a built-in one, not {quoted(written)}. Make it a "label".')
        policy = None if written is None else read_policy(game, written)
        changes = policy.changes if policy else {}
        traits = {name: changes[name] for name in game.traits if name in changes} | dict(seat.traits)
        traits = {name: game.traits[name].checked(name, value) for name, value in traits.items()}
        placeholder = game.policies["random"].with_params(**traits)
    except InputError as error:
        raise document.error(str(error), "seat", number) from None
    label = seat.label or (policy.label if policy else f"player {number}")
    return replace(placeholder, given_label=label), policy and replace(policy, given_label=label)


def read_choices(document: Document, texts: Words) -> list[int]:
    choices = []
    for word in narrow(" ".join(texts)).replace(",", " ").split():
        if (choice := number_in(word)) is None:
            raise document.error(f'"choices" holds whole numbers from 0, not {quoted(word)}.', "choices")
        choices.append(choice)
    return choices


def _describe_seat(game: Game, seated: Policy, policy: Policy | None) -> dict[str, Any]:
    if policy and is_shipped(policy):
        plain = replace(policy, given_label=None, written=None)
        if _NAMES_NO_FILE.fullmatch(written := write_policy(plain)):
            return {"policy": written} | ({"label": seated.label} if seated.label != plain.label else {})
    traits = {name: seated.changes[name] for name in game.traits if name in seated.changes}
    return {"label": seated.label} | ({"traits": traits} if traits else {})


def write_record(record: Record) -> str:
    """The line-up of its match is by seat."""
    match = record.match
    if is_restricted(match):
        raise InputError("a game under one of worth's interventions cannot be recorded. Use its run instead.")
    seats = enumerate(zip(match.lineup, record.policies, strict=True), start=1)
    optional = {
        "scores": record.scores,
        "you": record.you is not None and record.you + 1,
        "taken_back": record.taken_back,
        "command": record.command,
        "position": record.position,
    }
    keys = {
        "seed": match.seed,
        "number": record.number,
        **({"deal": record.deal} if record.deal != record.number else {}),
        "choices": " ".join(map(str, record.choices)),
        **{key: value for key, value in optional.items() if value},
        "seat": {number: _describe_seat(match.game, *seat) for number, seat in seats},
    }
    return write_game_file(match.game, match.settings, FORMAT, keys, ["A game, for replay and review."])
