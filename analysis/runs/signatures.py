"""Numbers that change whenever behaviour does: hashes of how some fixed games end, and of users' code."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any, Final

import numpy as np

from ...sim.engine.game import Game
from ...sim.engine.policy import USUAL_MEMORY, Policy, Strategy
from ...sim.engine.settings import Settings
from ...sim.errors import PlayError
from ...sim.learning.learned import Learned
from ...sim.names import quoted
from ...sim.play.match import Match, Tallies
from ...sim.policies.bots import chain, deciders, is_slow, used_by
from ...sim.policies.playbook import book_of, tips_of
from ...sim.usercode.freezing import settled
from ...sim.usercode.signing import Signer, SourceSigner
from ...sim.usercode.sources import StaleSource
from ..inputs.command_lines import offer_replay

_ENGINE_GAMES: Final = 256
_POLICY_GAMES: Final = 32
_CHECKED_GAMES, _SLOW_CHECKED_GAMES = 256, 8
_known: dict[tuple[Any, ...], str] = {}
SignCode = Callable[[Policy], str]
Table = tuple[Game, Settings, int, Iterable[Policy]]  # with the number of players


def _digest(*parts: bytes) -> str:
    return hashlib.sha256(b"".join(parts)).hexdigest()[:16]


def digest_of_games(tallies: Tallies, counters: Iterable[str] = ()) -> str:
    names = ("entrant", "won", "score", "decisions", "truncated", *counters)
    return _digest(*(np.ascontiguousarray(tallies[name], "<i8").tobytes() for name in names))


def sample_of(game: Game, settings: Settings, lineup: tuple[Policy, ...], games: int) -> Tallies:
    """Some fixed games. They may be the first to meet a slip in a game's file."""
    match = Match(game, settings, lineup, seed=0)
    try:
        return match.play(0, games)
    except PlayError as error:
        offer_replay(match, error)
        raise


def _outcomes(game: Game, settings: Settings, lineup: tuple[Policy, ...], games: int) -> str:
    key = (game, settings.model_dump_json(), *((each.strategy, each.label) for each in lineup))
    if key not in _known:
        _known[key] = digest_of_games(sample_of(game, settings, lineup, games), game.counter_docs)
    return _known[key]


def engine_signature(game: Game, settings: Settings, players: int) -> str:
    """Two entrants play, so that the seating is covered too."""
    random = game.policies["random"]
    return _outcomes(
        game, settings, (replace(random, given_label="other"), *[random] * (players - 1)), _ENGINE_GAMES
    )


def _declared(policy: Policy) -> tuple[Any, ...]:
    strategy = policy.strategy
    # What format 1 did not have is left out where it is as it was then.
    more = [(name, tool.count) for name, tool in strategy.tools.items()]
    more += [("scratch", strategy.scratch)] * bool(strategy.scratch)
    more += [("memory", strategy.memory)] * (strategy.memory not in (0, USUAL_MEMORY))
    return (
        strategy.game,
        strategy.name if strategy.built_in else settled(strategy.function),
        (strategy.scores, strategy.compiled, strategy.handles, strategy.fallback),
        [(name, float(param.default), param.whole) for name, param in strategy.params.items()],
        [policy.changes.get(name, default) for name, default in strategy.uses.items()],
        *more,
    )


def code_signature(policy: Policy, signer: type[Signer] = SourceSigner) -> str:
    """Of its code and declarations, and of the policies that it relies on; not of its own changed numbers."""
    known: dict[type, Any] = {Policy: lambda inner: (_declared(inner), sorted(inner.changes.items()))}
    try:
        return signer(policy.strategy.function.__module__ or "", known).digest(_declared(policy))[:16]
    except StaleSource:
        return bytecode_signature(policy)


def bytecode_signature(policy: Policy) -> str:
    return code_signature(policy, Signer)


def policy_signature(
    game: Game, settings: Settings, players: int, policy: Policy, code: SignCode = code_signature
) -> str:
    """A built-in policy is known by its play. A user's, which may be slow, is known by its code."""
    strategy, others = policy.strategy, list(used_by(game, policy).values())
    if not strategy.built_in:
        own = code(policy)
        others += dict.fromkeys(links[1] for links in chain(game, policy) if len(links) > 1)
    elif others:
        # One that calls other policies is tried at its cheapest. Its real values are in the manifest.
        cheapest = {name: param.low for name, param in strategy.params.items() if param.whole}
        random = game.policies["random"]
        probe = Policy(strategy).with_params(**cheapest, **dict.fromkeys(strategy.uses, random))
        own = _outcomes(game, settings, (probe, *[random] * (players - 1)), players)
        added = {name: policy.params[name] for name in strategy.added if name in strategy.params}
        own += "".join(f"{name}={value}" for name, value in added.items() if value != cheapest[name])
        # In playouts every seat has the traits of the policy that plays them, which the probe lacks.
        for name, trait in game.traits.items() if strategy.slow else ():
            own += name * any(each.changes.get(name, trait.default) != trait.default for each in others)
    elif others := [tip for tip in tips_of(strategy) if not tip.strategy.built_in]:
        shipped = book_of(game, (tip for tip in tips_of(strategy) if tip.strategy.built_in))
        own = policy_signature(game, settings, players, shipped)
    else:
        own = _outcomes(game, settings, (replace(policy, given_label=None),) * players, _POLICY_GAMES)
        if not isinstance(strategy, Learned):
            return own
        own += strategy.trained().network.digest  # two networks may well agree in a few games
    return _digest(
        own.encode(), *(policy_signature(game, settings, players, other, code).encode() for other in others)
    )


def earlier_policy(policy: Policy) -> Policy:
    """As it played before parameters were `added` to it, or to a policy that it uses. Its label stays."""
    params = policy.strategy.params
    changes: dict[str, Any] = {name: params[name].low for name in policy.strategy.added if name in params}
    for name, value in policy.changes.items():
        changes[name] = earlier_policy(value) if isinstance(value, Policy) else value
    return policy if changes == policy.changes else replace(policy, changes=changes, given_label=policy.label)


def earlier_match(match: Match) -> Match:
    lineup = tuple(map(earlier_policy, match.lineup))
    return match if lineup == match.lineup else replace(match, lineup=lineup)


def earlier_table(table: Table) -> Table:
    return *table[:3], list(map(earlier_policy, table[3]))


def table_of(match: Match) -> Table:
    return match.game, match.settings, match.players, match.entrants.values()


def table_signatures(table: Table, code: SignCode) -> dict[str, Any]:
    by_label = {policy.label: policy_signature(*table[:3], policy, code) for policy in table[3]}
    rules = {"rules": source.signature} if (source := table[0].source) else {}
    return {"engine": engine_signature(*table[:3]), "policies": by_label} | rules


class Signatures:
    """For one experiment. A user's code is signed as it is at first, since playing may change its globals."""

    def __init__(self) -> None:
        self._signed: dict[Strategy, tuple[str, str]] = {}

    def _code(self, form: int, policy: Policy) -> str:
        if policy.strategy not in self._signed:
            plain = Policy(policy.strategy)  # those that it is given to use have signatures of their own
            self._signed[policy.strategy] = code_signature(plain), bytecode_signature(plain)
        return self._signed[policy.strategy][form]

    def of(self, table: Table, stored: Any = None, by_bytecode: bool = False) -> dict[str, Any]:
        """A folder that was signed by bytecode goes on being so, if its `stored` signatures still hold."""
        by_source, older = (table_signatures(table, partial(self._code, form)) for form in range(2))
        return older if by_bytecode or older == stored else by_source

    def predate(self, table: Table, stored: Any) -> bool:
        """Whether the `stored` signatures are of the table's `earlier_policy`s, and not of its own."""
        earlier = earlier_table(table)
        return stored is not None and earlier[3] != list(table[3]) and self.of(earlier, stored) == stored


def users_strategies(match: Match) -> set[Strategy]:
    found = (each for policy in match.entrants.values() for each in deciders(match.game, policy))
    return {strategy for strategy in found if not strategy.built_in}


def is_slow_match(match: Match) -> bool:
    return any(is_slow(match.game, policy) for policy in match.entrants.values())


def deals_to_check(match: Match) -> int:
    """A signature of code cannot know all that a policy reads, so this many deals are also played again."""
    return -(-(_SLOW_CHECKED_GAMES if is_slow_match(match) else _CHECKED_GAMES) // match.rotations)


def plays_differently(match: Match) -> str:
    """Why stored games did not come out the same again."""
    if not (names := sorted(quoted(strategy.name) for strategy in users_strategies(match))):
        return "it holds games of another experiment"
    return (
        f"the policy {' or '.join(names)} now plays the same deals differently. Something that it reads has "
        "changed, or it takes chance from elsewhere than rng"
    )
