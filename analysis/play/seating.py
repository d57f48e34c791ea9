"""Who sits where, and under which settings."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Final

from ...sim.engine.game import Game, find_game
from ...sim.engine.policy import Policy
from ...sim.engine.settings import Settings
from ...sim.errors import InputError
from ...sim.names import quoted
from ...sim.words import counted
from ..inputs import PathLike, parse_seed
from ..inputs.arguments import Changes, count_players, fill_seats, read_settings
from ..inputs.command_lines import settings_words, shell_line
from ..inputs.lineup import read_policies, told_apart, write_policy
from ..inputs.numbers import whole_number

_YOU: Final = "you"


@dataclass(frozen=True)
class Seating:
    game: Game
    settings: Settings
    players: int
    bots: Sequence[Policy]
    seat: int  # the person's, from 0, until they choose another
    seed: int | None
    overlay: Callable[[Settings], Settings]  # lays the command's settings over those of a position's file

    def lineup(self, you: int, players: int) -> tuple[Policy, ...]:
        """By seat. The person's policy only holds the place, and is never asked."""
        person = replace(self.game.policies["random"].with_params(noise=1), given_label=_YOU)
        person, *bots = told_apart([person, *fill_seats(self.bots[: players - 1], players - 1)])
        return (*bots[:you], person, *bots[you:])

    @property
    def command(self) -> str:
        """In one spelling, so that it tells which records it goes on with."""
        words = [self.game.written, "--seat", self.seat + 1, "--players", self.players]
        words += ["--policies", ",".join(map(write_policy, self.bots)), *settings_words(self.settings)]
        return shell_line(["meeplecarlo", "play", *words, *["--seed", self.seed] * (self.seed is not None)])


def read_seat(seat: object, players: int) -> int:
    if (number := whole_number(seat)) is None or not 1 <= number <= players:
        raise InputError(f"there is no seat {quoted(str(seat))}: the seats are 1 to {players}.")
    return number - 1


def read_seating(
    game: PathLike | Game,
    seat: int | str | None = None,
    players: int | str | None = None,
    policies: str | Sequence[Policy] | None = None,
    seed: int | str | None = None,
    preset: str | None = None,
    rules: PathLike | None = None,
    settings: Changes | None = None,
) -> Seating:
    found = find_game(game)
    bots = read_policies(found, found.default_policy if policies is None else policies)
    count = count_players(found.settings_type, players, min(len(bots) + 1, found.settings_type.max_players))
    resolved = read_settings(found, preset, rules, settings, count)
    if len(bots) >= count:
        left = counted(count - 1, "seat")
        raise InputError(
            f"--policies names {len(bots)} bots, but there is room for them in {left} beside yours."
        )
    you = 0 if seat is None else read_seat(seat, count)
    overlay = partial(read_settings, found, preset, rules, settings, None)
    return Seating(found, resolved, count, bots, you, None if seed is None else parse_seed(seed), overlay)
