"""What a search is asked for, read from the options as people give them."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Final

from ...sim.engine.game import Game
from ...sim.engine.policy import Policy
from ...sim.engine.registry import extra
from ...sim.engine.settings import Settings
from ...sim.errors import InputError
from ...sim.learning.learned import MASTER
from ...sim.names import match, quoted
from ...sim.policies.bots import is_slow
from ...sim.policies.playbook import MAX_TIPS, PLAYBOOK, Book, tips_of
from ...sim.policies.tips import Tips, checked_tip
from ..inputs import parse_games, split_outside_brackets
from ..inputs.arguments import read_count
from ..inputs.command_lines import settings_words, shell_line
from ..inputs.lineup import PolicyLike, read_policies, read_policy, told_apart, write_policy
from ..inputs.numbers import whole_number
from ..inputs.policy_files import load_policies
from ..runs.field import Field
from ..runs.manifest import describe_policy
from .edits import TipList
from .file import PLAYBOOK_FILE

_NONE: Final = "none"
_CARELESS: Final = 0.25  # the noise of a careless player
_CHECK_SHARE: Final = 40  # each figure has one game for so many of the search
_FEWEST_CHECK_GAMES: Final = 400
_LARGEST_CHECK: Final = 2  # times the usual

Several = PolicyLike | Sequence[PolicyLike]


@dataclass(frozen=True)
class Brief:
    field: Field
    start: Policy | None
    own: list[Policy]  # the user's tips
    most: int
    games: int  # for the search
    seed: int

    @property
    def library(self) -> Tips:
        return extra(self.field.game, Tips)

    @property
    def first_tips(self) -> TipList:
        return tips_of(self.start.strategy) if self.start else ()

    @property
    def careless(self) -> Policy:
        return _usual_pool(self.field.game)[0]

    @property
    def rivals(self) -> list[Policy]:
        """Those that it is measured against: the pool, and three levels of skill unless they are slow."""
        game = self.field.game
        levels = filter(None, [*_usual_pool(game), game.policies.get(MASTER)])
        return _each_once(
            told_apart([*self.field.pool, *(each for each in levels if not is_slow(game, each))])
        )

    @property
    def check_games(self) -> int:
        """A small search keeps more than its share: a weak proof would leave good tips out."""
        usual = self.library.games
        games = min(self.games or usual, _LARGEST_CHECK * usual)
        return max(max(games, math.isqrt(games * usual)) // _CHECK_SHARE, _FEWEST_CHECK_GAMES)

    @property
    def identity(self) -> dict[str, Any]:
        field, game = self.field, self.field.game
        return {
            "kind": PLAYBOOK,
            "game": game.name,
            "players": field.counts,
            "seed": self.seed,
            "games": self.games,
            "settings": field.settings.model_dump(mode="json"),
            "tips": self.most,
            "start": self.start and describe_policy(game, self.start),
            "add": [describe_policy(game, tip) for tip in self.own],
            "pool": [describe_policy(game, rival) for rival in field.pool],
        }

    @property
    def command(self) -> str:
        field, added = self.field, [write_policy(tip) for tip in self.own if tip not in self.first_tips]
        pool = list(map(write_policy, field.pool))
        words = ["--tips", str(self.most), "--start", write_policy(self.start) if self.start else _NONE]
        words += ["--add", ",".join(added)] * bool(added)
        words += ["--pool", ",".join(pool)] * (pool != list(map(write_policy, _usual_pool(field.game))))
        words += ["--players", ",".join(map(str, field.counts)), "--games", str(self.games)]
        words += [*settings_words(field.settings), "--seed", str(self.seed)]
        return shell_line(["meeplecarlo", PLAYBOOK, field.game.written, *words])


def _usual_pool(game: Game) -> list[Policy]:
    usual = game.policies[game.default_policy]
    return [usual.with_params(noise=_CARELESS), usual]


def _each_once(policies: Sequence[Policy]) -> list[Policy]:
    return list({policy.label: policy for policy in policies}.values())


def _read_start(game: Game, start: PolicyLike | None) -> Policy | None:
    if start is None:
        return game.policies.get(PLAYBOOK)
    if isinstance(start, str) and match(start, [_NONE]):
        return None
    policy = read_policy(game, start)
    if not isinstance(policy.strategy, Book) or policy.changes:
        raise InputError(
            f"--start takes {PLAYBOOK}, a {PLAYBOOK_FILE} or {_NONE}, not {quoted(policy.label)}."
        )
    return policy


def _read_own_tips(game: Game, add: Several | None, start: TipList) -> list[Policy]:
    """Those added, of which a file alone stands for all that it holds, and the user's tips of the start."""
    named = split_outside_brackets(add, ",") if isinstance(add, str) else add
    given: list[PolicyLike] = []
    for each in [] if named is None else named if isinstance(named, Sequence) else [named]:
        if isinstance(each, str) and match(each, extra(game, Tips).library):
            raise InputError(f"{quoted(each)} is in the library already. --add takes tips of your own.")
        is_file = not isinstance(each, Policy) and str(each).lower().endswith(".py")
        given += load_policies(str(each)).values() if is_file else [each]
    own = {tip.strategy: tip for tip in start if not tip.strategy.built_in}
    own |= {
        (tip := checked_tip(replace(read_policy(game, each), given_label=None))).strategy: tip
        for each in given
    }
    taken = set(extra(game, Tips).library)
    for tip in own.values():
        if tip.name in taken:
            raise InputError(f"another tip is called {quoted(tip.name)}. Rename yours.")
        taken.add(tip.name)
    return list(own.values())


def _read_games(games: float | str | None, usual: int, pool: Sequence[Policy]) -> int:
    if games is None and (slow := [rival for rival in pool if rival.strategy.slow]):
        raise InputError(
            f"{quoted(slow[0].label)} is so slow that the usual search would take days. Give --games."
        )
    return usual if games is None else 0 if whole_number(games) == 0 else parse_games(games)


def read_field(game: Game, settings: Settings, pool: Several | None, counts: Sequence[int]) -> Field:
    return Field(
        game, settings, _each_once(read_policies(game, _usual_pool(game) if pool is None else pool)), counts
    )


def read_brief(
    field: Field,
    tips: int | str | None,
    start: PolicyLike | None,
    add: Several | None,
    games: float | str | None,
    seed: int,
) -> Brief:
    game, library = field.game, extra(field.game, Tips)
    given = _read_start(game, start)
    first = tips_of(given.strategy) if given else ()
    own, total = _read_own_tips(game, add, first), _read_games(games, library.games, field.pool)
    if not (library.library or own):
        raise InputError(
            f"{game.title} has no tips to choose from. Write some, and name their file with --add."
        )
    usual = library.most if total else len(first)
    most = usual if tips is None else read_count(tips, "the number of tips")
    if most > MAX_TIPS:
        raise InputError(f"{most:,} tips are too many. The limit is {MAX_TIPS}.")
    if not total and (add is not None or not 0 < len(first) <= most):
        raise InputError(
            "--games 0 only measures all the tips of --start. To find tips, to --add some or to keep fewer "
            "--tips, give more games."
        )
    return Brief(field, given, own, most, total, seed)
