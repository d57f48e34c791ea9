"""Makes a policy callable by the engine: compiles its code, and lays out its parameters in memory."""

from __future__ import annotations

import threading
import weakref
from typing import Any

from ..engine.game import Game
from ..engine.loop import GIFT_PARAMS, Bot, Mind
from ..engine.policy import Policy, Strategy, built_in_policy
from ..engine.settings import Settings
from ..errors import InputError, PolicyError
from ..kernels.kernel import address_of
from ..kernels.structs import Float, Int, Layout, Struct
from ..names import choose, quoted
from ..native.cache import entry_point
from ..native.calls import Argument, Entry
from .choosers import best_by, chosen_by
from .guarded import user_entry, watched_entry
from .playbook import Book, new_pad, tips_of

# Or why it does not compile, so that each thread of a run does not try again.
_entries: weakref.WeakKeyDictionary[Strategy, dict[Any, Entry | str]] = weakref.WeakKeyDictionary()
_layouts: dict[tuple[tuple[str, bool], ...], Any] = {}
_lock = threading.RLock()


def params_layout(strategy: Strategy) -> type[Struct]:
    """Strategies that declare the same parameters share a layout, and so the kernels compiled for it."""
    declared = dict.fromkeys(strategy.constants, False)
    declared |= {name: param.whole for name, param in strategy.params.items()}
    key = (*declared.items(), *((name, True) for name in (*strategy.uses, "workspace")))
    if key not in _layouts:
        fields = {
            name: (Int if whole else Float)(name if name in strategy.params else "") for name, whole in key
        }
        _layouts[key] = Layout("params", (Struct,), fields)
    layout: type[Struct] = _layouts[key]
    return layout


def _arguments(game: Game, strategy: Strategy) -> tuple[Argument, ...]:
    return (
        Argument(game.view, readonly=True),
        Argument(game.option, many=True, readonly=True),
        Argument(params_layout(strategy), readonly=True),
        Argument(Mind),
    )


def _compile(game: Game, strategy: Strategy) -> Entry:
    arguments = _arguments(game, strategy)
    is_tip = strategy.built_in and strategy.scores and strategy.name not in game.policies
    title = "the tips" if is_tip else f"the policy {strategy.name}"
    if strategy.is_users:
        return user_entry(strategy, arguments, title)
    function = strategy.function
    chooser = best_by(function) if strategy.scores else chosen_by(function, strategy.remembers)
    return entry_point(chooser, arguments, title)


def entry_of(game: Game, strategy: Strategy) -> Entry:
    with _lock:
        # A game's file may be edited while a policy lives on.
        entries, layouts = _entries.setdefault(strategy, {}), (game.view, game.option)
        if layouts not in entries:
            try:
                entries[layouts] = _compile(game, strategy)
            except PolicyError as refusal:
                entries[layouts] = str(refusal)
                raise
        if isinstance(entry := entries[layouts], str):
            raise PolicyError(entry)
        return entry


def chain(game: Game, policy: Policy) -> list[list[Policy]]:
    """For each kind of decision: the policy, then its fallbacks as far as the one that plays that kind."""
    if policy.game != game.name:
        raise InputError(f"the policy {quoted(policy.name)} plays {policy.game}, not {game.name}.")
    strategy = policy.strategy
    handled = {
        choose(kind, game.decisions, "kind of decision") for kind in strategy.handles or game.decisions
    }
    if len(handled) == len(game.decisions):
        return [[policy] for _ in game.decisions]
    others = chain(game, built_in_policy(game, strategy.fallback or game.default_policy))
    return [
        [policy] + ([] if kind in handled else rest)
        for kind, rest in zip(game.decisions, others, strict=True)
    ]


def used_by(game: Game, policy: Policy) -> dict[str, Policy]:
    """The parameters of a policy that are policies."""
    uses = policy.strategy.uses
    return {name: built_in_policy(game, policy.changes.get(name, default)) for name, default in uses.items()}


def deciders(game: Game, policy: Policy) -> list[Strategy]:
    """Every strategy that makes any of its decisions, or that one of those uses."""
    found = []
    for player in dict.fromkeys(links[-1] for links in chain(game, policy)):
        found += [player.strategy, *(tip.strategy for tip in tips_of(player.strategy))]
        for used in used_by(game, player).values():
            found += deciders(game, used)
    return found


def is_slow(game: Game, policy: Policy) -> bool:
    """Whether any of its decisions is made by plain Python or by playing games out."""
    return any(strategy.slow or not strategy.compiled for strategy in deciders(game, policy))


class Bots:
    """Bots for one thread. Their addresses are good for as long as this object lives."""

    def __init__(self, game: Game, settings: Settings, state: Any, watched: bool = False) -> None:
        self._game, self._settings, self._state, self._watched = game, settings, state, watched
        self._kept: list[Any] = []

    def _keep(self, thing: Any) -> int:
        self._kept.append(thing)
        return address_of(thing)

    def _code(self, strategy: Strategy) -> int:
        entry = entry_of(self._game, strategy)
        if self._watched and strategy.compiled and strategy.is_users:
            entry = watched_entry(strategy, entry, _arguments(self._game, strategy))
        self._kept.append(entry)
        return entry.address

    def _params(self, policy: Policy) -> int:
        strategy = policy.strategy
        values: dict[str, Any] = {**strategy.constants, **policy.params}
        values |= {name: self.address(used) for name, used in used_by(self._game, policy).items()}
        if strategy.workspace:
            values["workspace"] = self._keep(strategy.workspace(self._game, self._state, self._settings))
        if isinstance(strategy, Book):
            tips = [(tip, self._code(tip.strategy), self._params(tip)) for tip in strategy.tips]
            room = self._game.most_options(self._settings, self._state.players)
            values["workspace"] = self._keep(new_pad(self._game, room, tips))
        params = params_layout(strategy)()
        for name, value in values.items():
            setattr(params, name, value)
        return self._keep(params)

    def address(self, policy: Policy) -> int:
        """Make the policy's `Bot`, compiling what it needs."""
        bot = Bot()
        params: dict[Policy, int] = {}
        for kind, policies in enumerate(chain(self._game, policy)):
            player = policies[-1]
            if player not in params:
                params[player] = self._params(player)
            bot.code[kind], bot.params[kind] = self._code(player.strategy), params[player]
            for link in policies:
                bot.noise[kind] += (1 - bot.noise[kind]) * link.changes.get("noise", 0.0)
        if sum(player.strategy.remembers for player in params) > 1:
            raise InputError(
                f"{quoted(policy.name)} and its fallback both use memory, but a seat has only one."
            )
        for index, (name, trait) in enumerate(self._game.traits.items()):
            bot.traits[index] = policy.changes.get(name, trait.default)
        bot.gift, bot.gift_value = (policy.changes.get(name, 0) for name in GIFT_PARAMS)
        return self._keep(bot)
