"""Makes a `Game` of what a file holds."""

from __future__ import annotations

import inspect
import uuid
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Final

import numpy as np

from ..engine.game import Game, Source
from ..engine.guide import Guide
from ..engine.levers import Lever
from ..engine.policy import Policy
from ..errors import InputError
from ..kernels.chance import random_below
from ..kernels.kernel import assign, kernel
from ..kernels.structs import Records, bytes_of, fields_of, new_records
from ..native.cache import entry_point
from ..native.calls import Argument, call, interpreted
from ..policies.reference import random_policy
from ..policies.search import search_policy
from ..policies.tips import Tips
from ..usercode.freezing import restore_files
from .contract import Referee
from .declaration import USUAL_MOST_MOVES, Declaration, settings_type
from .fields import Grid, Number, Setting, one_line, start_of
from .flow import flow_of, redraw_of
from .functions import Entries, Functions
from .layouts import MOST_OPTIONS, layouts_of
from .notation import notation_for, view_lines
from .slips import Slips, in_python, line_that_sets

DECISION: Final = "move"
SEARCH: Final = "search"
_MOVES_TO_END: Final = 10 * USUAL_MOST_MOVES
_KEPT_GAMES: Final = 64


@dataclass(frozen=True)
class Contents:
    """A file's code. It travels to another process with its declaration, so that needs no file."""

    functions: Functions
    bots: Mapping[str, Policy]
    tips: Mapping[str, Policy]
    levers: tuple[Lever, ...]
    takes_handicap: bool
    lookalikes: Mapping[str, str]  # names that it does not read, each with the one that it may be a slip for
    token: str = field(default_factory=lambda: uuid.uuid4().hex)


@dataclass(frozen=True)
class Refereeing:
    """An extra, for `check-game`."""

    declared: Declaration
    functions: Functions
    lookalikes: Mapping[str, str]

    @property
    def moves(self) -> tuple[str, ...]:
        return self.declared.moves

    def referee(self, game: Game, settings: Any, players: int) -> Referee:
        return Referee(game, self.declared, self.functions, settings, players)


def _write_start(declared: Declaration, state: Any, settings: Any, players: int) -> None:
    """How every game begins, and the range of each of its words."""
    layout = layouts_of(declared).game
    start, places = layout(bytes_of(state._start)), fields_of(layout)
    low, high = state._low.words, state._high.words
    low[:], high[:] = np.iinfo(np.int64).min, np.iinfo(np.int64).max

    def bound(name: str, first: int, least: int, most: int) -> None:
        words = slice(places[name].offset // 8, (places[name].offset + places[name].dtype.itemsize) // 8)
        state._start.words[words], low[words], high[words] = first, least, most

    bound("players", players, players, players)
    bound("seat", 0, 0, players - 1)
    for name, part in declared.parts:
        if isinstance(part, Setting):
            bound(name, *[int(getattr(settings, name))] * 3)
        elif isinstance(part, Number | Grid):
            bound(name, start_of(part), part.low, part.high)
        elif part.full:
            for place in getattr(start, name) if part.per_seat else [getattr(start, name)]:
                for card in reversed(list(part.cards)):
                    place.add(card)
    assign(layouts_of(declared).words(bytes_of(state)), state._start)
    state._seats = players


class _Link:
    """Holds all that the addresses in a state lead to."""

    def __init__(self, declared: Declaration, functions: Functions) -> None:
        self._declared, self._layouts = declared, layouts_of(declared)
        self._entries, self._slips = (
            Entries(functions, self._layouts, declared.title),
            Slips(declared, functions),
        )
        shown = (Argument(self._layouts.state),)
        self._answers = {
            "on_slip": interpreted(self._slips.explain, shown),
            "on_limit": interpreted(self._at_limit, shown),
        }

    def link(self, state: Any) -> None:
        own = {name: entry.address for name, entry in self._answers.items()}
        for name, address in (self._entries.addresses() | own).items():
            setattr(state._code, name, address)

    def prepare(self, state: Any, settings: Any, players: int) -> None:
        _write_start(self._declared, state, settings, players)
        self.link(state)

    def _at_limit(self, state: Any) -> int:
        """If play at random can end the game, it was the players who stalled, and it is only stopped."""
        layouts, flow = self._layouts, flow_of(self._declared)
        list_options, apply = flow.list_options, flow.apply

        @kernel
        def play_on(state: Any, options: Records[Any]) -> int:
            state._imagined = 1
            for _ in range(_MOVES_TO_END):
                apply(state, options[random_below(state._rng, list_options(state, options))])
                if state.over:
                    return 1
            return 0

        if "play_on" not in vars(self):
            arguments = Argument(layouts.state), Argument(layouts.option, many=True)
            self.play_on = entry_point(play_on, arguments, f"the check that {self._declared.title} can end")
        twin = layouts.state(bytes_of(state).copy())
        if call(self.play_on.address, (twin, new_records(layouts.option, MOST_OPTIONS))) == 0:
            raise self._slips.never_ends(_MOVES_TO_END)
        return 0


def _without_code(declared: Declaration, source: Source, **more: Any) -> Game:
    layouts, flow = layouts_of(declared), flow_of(declared)
    return Game(
        name=declared.name,
        title=declared.title,
        settings_type=settings_type(declared),
        presets={"default": {}},
        decisions=(DECISION,),
        view=layouts.view,
        state=layouts.state,
        option=layouts.option,
        counters=layouts.counters,
        most_options=lambda settings, players: MOST_OPTIONS,
        most_moves=declared.most_moves or USUAL_MOST_MOVES,
        bounds=lambda settings, players: {
            name: (part.low, part.high) for name, part in declared.of_kind(Number) if part.counted
        },
        source=source,
        **vars(flow),
        **more,
    )


def stored_game(declared: Declaration, source: Source) -> Game:
    """Enough to sum up a stored run. It has no code, so it cannot be played."""

    def refuse(*arguments: Any) -> None:
        raise InputError(f"playing {declared.title} needs its file.")

    more = {"recipe": (stored_game, (declared, source)), "prepare": refuse}
    return _without_code(declared, source, policies={}, default_policy=SEARCH, **more)


def _bound(declared: Declaration, policies: Mapping[str, Policy]) -> dict[str, Policy]:
    return {
        name: replace(policy, strategy=replace(policy.strategy, game=declared.name, name=name, built_in=True))
        for name, policy in policies.items()
    }


_made: dict[str, Game] = {}


def game_of(declared: Declaration, contents: Contents, source: Source) -> Game:
    """A worker is sent the same game with every chunk, and makes it only once."""
    if contents.token in _made:
        return _made[contents.token]
    functions, bots = contents.functions, _bound(declared, contents.bots)
    for function in functions.values():
        restore_files(function)
    link = _Link(declared, functions)
    plain = {name: partial(in_python, name, function) for name, function in functions.items()}
    tie_rule = one_line(inspect.getdoc(functions["tie_break"]) or "", "") if "tie_break" in functions else ""
    extras = (
        Guide(
            situation=lambda notation: view_lines(declared, plain, notation.state), redraw=redraw_of(declared)
        ),
        Tips(_bound(declared, contents.tips), {"In your turn": [DECISION]}),
        Refereeing(declared, functions, contents.lookalikes),
    )
    policies = {"random": random_policy(declared.name), **bots}
    game = _without_code(
        declared,
        source,
        prepare=link.prepare,
        relink=link.link,
        policies=policies,
        default_policy=next(reversed(bots), SEARCH),
        notation=notation_for(declared, plain, tie_rule[:1].lower() + tie_rule[1:].rstrip(".")),
        extras=extras,
        levers=contents.levers,
        takes_handicap=contents.takes_handicap,
        is_simultaneous=any(line_that_sets("together", functions[name]) for name in ("setup", "apply")),
        recipe=(game_of, (declared, contents, source)),
    )
    # A bot ranks the options for it, and is trusted unless it is clearly beaten. Chance does neither.
    policies[SEARCH] = (
        search_policy(game, playouts=200, width=4, caution=1.0, softness=2.0)
        if bots
        else search_policy(game, playouts=64, width=16, caution=0.0, softness=2.0, policy="random")
    )
    for oldest in list(_made)[:-_KEPT_GAMES]:
        del _made[oldest]
    return _made.setdefault(contents.token, game)
