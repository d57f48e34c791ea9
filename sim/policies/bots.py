"""Makes a policy callable by the engine: compiles its code, and lays out its parameters in memory."""

from __future__ import annotations

import threading
import weakref
from typing import Any

from ..engine.game import Game
from ..engine.loop import GIFT_PARAMS, Bot, Cell, Mind
from ..engine.policy import Policy, Strategy, built_in_policy
from ..engine.settings import Settings
from ..errors import InputError, PolicyError
from ..kernels.kernel import address_of, struct_at
from ..kernels.structs import Field, Float, Int, Layout, List, Nested, Struct, fields_of, new_records
from ..names import choose, quoted
from ..native.cache import entry_point
from ..native.calls import Argument, Entry
from .advisers import adviser_layout, new_counsel
from .choosers import best_by, chosen_by
from .equipment import Case, new_case
from .guarded import user_entry, watched_entry
from .playbook import Book, new_pad, tips_of

# Or why it does not compile, so that each thread of a run does not try again.
_entries: weakref.WeakKeyDictionary[Strategy, dict[Any, Entry | str]] = weakref.WeakKeyDictionary()
_layouts: dict[tuple[Any, ...], Any] = {}
_lock = threading.RLock()


def _tools_of(game: Game, strategy: Strategy) -> list[tuple[str, Any, int | None]]:
    """The name, layout and count of each struct in a user's `params`."""
    advisers = [(name, adviser_layout(game), None) for name in strategy.uses if strategy.is_users]
    return advisers + [(name, tool.layout(game), tool.count) for name, tool in strategy.tools.items()]


def params_layout(game: Game, strategy: Strategy) -> type[Struct]:
    """Strategies that declare the same parameters share a layout, and so the kernels compiled for it."""
    declared = dict.fromkeys(strategy.constants, False)
    declared |= {name: param.whole for name, param in strategy.params.items()}
    declared |= dict.fromkeys((*(() if strategy.is_users else strategy.uses), "workspace"), True)
    tools = _tools_of(game, strategy)
    if (key := (*declared.items(), *tools)) not in _layouts:
        fields: dict[str, Field] = {
            name: (Int if whole else Float)(name if name in strategy.params else "")
            for name, whole in declared.items()
        }
        for name, kind, count in tools:
            listed = {f"_{name}": Int(), name: List(kind, count or 0, length=f"_{name}", doc=name)}
            fields |= {name: Nested(kind, name)} if count is None else listed
        _layouts[key] = Layout("params", (Struct,), fields)
    layout: type[Struct] = _layouts[key]
    return layout


def _arguments(game: Game, strategy: Strategy) -> tuple[Argument, ...]:
    return (
        Argument(game.view, readonly=True),
        Argument(game.option, many=True, readonly=True),
        Argument(params_layout(game, strategy), readonly=True),
        Argument(Mind),
    )


def _compile(game: Game, strategy: Strategy) -> Entry:
    arguments = _arguments(game, strategy)
    is_tip = strategy.built_in and strategy.scores and strategy.name not in game.policies
    title = "the tips" if is_tip else f"the policy {strategy.name}"
    if strategy.is_users:
        return user_entry(strategy, arguments, title)
    function = strategy.function
    chooser = best_by(function) if strategy.scores else chosen_by(function)
    return entry_point(chooser, arguments, title)


def entry_of(game: Game, strategy: Strategy) -> Entry:
    with _lock:
        # A game's file may be edited while a policy lives on.
        entries = _entries.setdefault(strategy, {})
        layouts = (game.view, game.option, *_tools_of(game, strategy))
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
    used = used_by(game, policy).get(strategy.fallback) if isinstance(strategy.fallback, str) else None
    others = chain(game, used or built_in_policy(game, strategy.fallback or game.default_policy))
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

    def _equipment(self, policy: Policy, params: Any, bot: Bot) -> Case:
        """Fill in the tools of a user's policy. Its memory and theirs are added to the bot's."""
        strategy, table = policy.strategy, (self._game, self._settings, self._state.players)
        case = new_case(bot.memory_size, strategy.memory, strategy.scratch)
        bot.memory_size += strategy.memory

        def point(handle: Struct, target: Struct) -> None:
            setattr(handle, next(iter(fields_of(type(handle)))), self._keep(target))

        for name, used in used_by(self._game, policy).items():
            asked = self.address(used)
            point(getattr(params, name), new_counsel(self._game, self._room, case, asked, bot.memory_size))
            bot.memory_size += struct_at(asked, Bot).memory_size
        for name, tool in strategy.tools.items():
            if tool.count is not None:
                setattr(params, f"_{name}", tool.count)
            for handle in [getattr(params, name)] if tool.count is None else getattr(params, name):
                point(handle, tool.make(*table, case))
        return case

    @property
    def _room(self) -> int:
        return self._game.most_options(self._settings, self._state.players)

    def _params(self, policy: Policy, bot: Bot) -> int:
        strategy, params = policy.strategy, params_layout(self._game, policy.strategy)()
        values: dict[str, Any] = {**strategy.constants, **policy.params}
        if strategy.is_equipped:
            values["workspace"] = self._keep(self._equipment(policy, params, bot))
        else:
            for name, used in used_by(self._game, policy).items():
                values[name] = self.address(used)
                if not strategy.slow:  # it asks that one in its own place, and not in playouts
                    bot.memory_size += struct_at(values[name], Bot).memory_size
        if strategy.workspace:
            values["workspace"] = self._keep(strategy.workspace(self._game, self._state, self._settings))
        if isinstance(strategy, Book):
            tips = [(tip, self._code(tip.strategy), self._params(tip, bot)) for tip in strategy.tips]
            values["workspace"] = self._keep(new_pad(self._game, self._room, tips))
        for name, value in values.items():
            setattr(params, name, value)
        return self._keep(params)

    def give_memory(self, bot: Bot, size: int) -> None:
        bot.memory, bot.memory_size = self._keep(new_records(Cell, size * self._state.players)), size

    def address(self, policy: Policy) -> int:
        """Make the policy's `Bot`, compiling what it needs. Its own memory comes first in the bot's."""
        bot, chains = Bot(), chain(self._game, policy)
        players = sorted(dict.fromkeys(links[-1] for links in chains), key=lambda each: each is not policy)
        params = {player: self._params(player, bot) for player in players}
        for kind, links in enumerate(chains):
            bot.code[kind], bot.params[kind] = self._code(links[-1].strategy), params[links[-1]]
            for link in links:
                bot.noise[kind] += (1 - bot.noise[kind]) * link.changes.get("noise", 0.0)
        self.give_memory(bot, bot.memory_size)
        for index, (name, trait) in enumerate(self._game.traits.items()):
            bot.traits[index] = policy.changes.get(name, trait.default)
        bot.gift, bot.gift_value = (policy.changes.get(name, 0) for name in GIFT_PARAMS)
        return self._keep(bot)
