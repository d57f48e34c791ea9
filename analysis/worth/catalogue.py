"""The interventions of a game: those that it lists, or else a ban on each kind of move."""

from __future__ import annotations

import re
from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any, Final

from ...sim.engine.playthrough import Playthrough, deal
from ...sim.engine.registry import extra
from ...sim.errors import InputError
from ...sim.kernels.chance import Rng, random_below
from ...sim.kernels.structs import Records
from ...sim.names import choose, fold, quoted
from ...sim.play.match import Match
from ...sim.policies.restricted import kind_of_move
from .interventions import Group, Intervention

_SURVEYED_GAMES, _SURVEYED_MOVES = 8, 1_000
_MOST_KINDS: Final = 24
_KIND_NUMBERS: Final = range(10_001)  # what a stored ban can hold


def _kinds_met(match: Match) -> dict[tuple[int, int], list[str]]:
    """For each (decision, kind of move) that had an alternative in some random games: its options' names."""
    game, rng, met = match.game, Rng(), defaultdict(list)

    def choose(table: Playthrough, options: Records[Any]) -> int:
        kinds = [int(getattr(option, kind_of_move(game).name)) for option in options]
        for kind, option in zip(kinds, options, strict=True):
            if len(set(kinds)) > 1 and kind in _KIND_NUMBERS:
                met[table.state.decision, kind].append(
                    game.notation(table.state, match.settings).option(option)
                )
        return random_below(rng, len(options))

    for key in range(_SURVEYED_GAMES):
        table = deal(game, match.settings, match.players, key)
        deque(islice(table.steps(partial(choose, table)), _SURVEYED_MOVES), maxlen=0)
    return met


def _bans(match: Match) -> list[Intervention]:
    game, found = match.game, {}
    met = _kinds_met(match) if kind_of_move(game).dtype.kind in "bi" else {}
    habits = Group("habits", "a fixed habit of play", game.usual_games // 10)
    for decision, kind in sorted(sorted(met, key=lambda key: -len(met[key]))[:_MOST_KINDS]):
        move, *others = set(met[decision, kind])
        if others:
            words = game.notation(game.new_state(match.settings, match.players), match.settings).kind(kind)
            move = words or f"{kind_of_move(game).name} {kind}"
        move = quoted(move) if " " in move else move
        move += f" at {quoted(game.decisions[decision])}" * (len(game.decisions) > 1)
        name = "never_" + re.sub(r"\W+", "_", fold(move)).strip("_")
        name += f"_{kind}" * (name in found)
        found[name] = Intervention(name, f"never choosing {move}", habits, ban=(decision + 1, kind))
    return list(found.values())


@dataclass(frozen=True)
class GameInterventions:
    """A game that lists its own also has its own `allows`."""

    every: Callable[[Match], list[Intervention]] = _bans


def interventions_for(match: Match, only: str | Sequence[str] | None = None) -> list[Intervention]:
    """Those that the settings leave room for. `only` names groups or single ones, with commas between."""
    return interventions_for_each([match], only)[0]


def interventions_for_each(
    matches: Sequence[Match], only: str | Sequence[str] | None
) -> list[list[Intervention]]:
    """`only` may name what just one of the matches has room for."""
    lists = [extra(match.game, GameInterventions).every(match) for match in matches]
    if only is None:
        return lists
    every = [each for own in lists for each in own]
    written = [name for item in ([only] if isinstance(only, str) else only) for name in str(item).split(",")]
    if not written:
        raise InputError("name at least one intervention or group.")
    groups = [each.group.name for each in every if each.group]
    known = list(dict.fromkeys([*groups, *(each.name for each in every)]))
    chosen = {choose(name.strip(), known, "intervention or group") for name in written}
    return [[each for each in own if each.group and {each.name, each.group.name} & chosen] for own in lists]
