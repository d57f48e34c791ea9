"""The arguments that every experiment takes: settings, counts and seats."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Final

from ...sim.engine.game import Game, all_games
from ...sim.engine.policy import Policy
from ...sim.engine.settings import Settings
from ...sim.errors import InputError
from ...sim.play.match import Match
from ...sim.reading import PathLike
from .numbers import whole_number
from .settings import resolve_settings
from .values import split_outside_brackets

USUAL_PLAYERS: Final = 4
Changes = Mapping[str, Any] | Sequence[str]


def read_settings(
    game: Game,
    preset: str | None = None,
    rules: PathLike | None = None,
    settings: Changes | None = None,
    players: int | None = None,
    base: Settings | None = None,
) -> Settings:
    """With `players`, settings that this many cannot play with are refused at the line that gave them."""
    # The other games are needed only to say that input was meant for one of them.
    others = all_games() if rules is not None or settings else ()
    file = None if rules is None else Path(rules)
    return resolve_settings(
        game, preset=preset, rules=file, changes=settings or (), base=base, others=others, players=players
    )


def read_count(value: Any, what: str, least: int = 1) -> int:
    count = whole_number(value)
    if count is None or count < least:
        raise InputError(f"{what} must be a whole number from {least}, not {value!r}.")
    return count


def count_players(model: type[Settings], players: int | str | None, named: int) -> int:
    """As given, or else the usual number, or the number of policies named if that is more."""
    usual = min(max(USUAL_PLAYERS, model.min_players), model.max_players)
    return max(usual, named) if players is None else read_count(players, "the number of players")


def read_players(settings: Settings, players: int | str | None, named: int = 0) -> int:
    count = count_players(type(settings), players, named)
    settings.check_players(count)
    return count


def read_player_counts(settings: Settings, players: int | str | Sequence[int] | None) -> list[int]:
    given: Sequence[Any] = (
        split_outside_brackets(players, ",")
        if isinstance(players, str)
        else players
        if isinstance(players, Sequence)
        else [players]
    )
    return sorted({read_players(settings, count) for count in given or [None]})


def named_policies(match: Match) -> list[Policy]:
    """The shortest list from which `fill_seats` makes the line-up."""
    lineup = list(match.lineup)
    while len(lineup) > 1 and lineup[-1].label == lineup[-2].label:
        lineup.pop()
    return lineup


def fill_seats(policies: Sequence[Policy], players: int) -> tuple[Policy, ...]:
    """The last policy takes the remaining seats."""
    if len(policies) > players:
        raise InputError(f"{len(policies)} policies are named, but there are only {players} players.")
    return (*policies, *[policies[-1]] * (players - len(policies)))


def seats_from(first: int, policies: Sequence[Policy], players: int) -> list[Policy]:
    """By seat, if the first policy takes this one and the others those after it."""
    lineup = fill_seats(policies, players)
    return [lineup[(seat - first) % players] for seat in range(players)]
