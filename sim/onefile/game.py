"""Makes a `Game` of what a file holds."""

from __future__ import annotations

import inspect
import uuid
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Final

from ..engine.game import Game, Source
from ..engine.guide import Guide
from ..engine.levers import Lever
from ..engine.policy import Policy
from ..errors import InputError
from ..policies.reference import random_policy
from ..policies.search import search_policy
from ..policies.tips import Tips
from ..usercode.freezing import restore_files
from .contract import Referee
from .declaration import USUAL_MOST_MOVES, Declaration, settings_type
from .fields import one_line
from .flow import flow_of, redraw_of
from .functions import Functions
from .layouts import MOST_OPTIONS, layouts_of
from .linking import Link
from .notation import notation_for, view_lines
from .slips import in_python, line_that_sets
from .witness import witness_for

DECISION: Final = "move"
SEARCH: Final = "search"
_KEPT_GAMES: Final = 64


@dataclass(frozen=True)
class Contents:
    """A file's code. It travels to another process with its declaration, so that needs no file."""

    functions: Functions
    bots: Mapping[str, Policy]
    tips: Mapping[str, Policy]
    levers: tuple[Lever, ...]
    takes_handicap: bool
    open_moves: bool
    lookalikes: Mapping[str, str]  # names that it does not read, each with the one that it may be a slip for
    token: str = field(default_factory=lambda: uuid.uuid4().hex)


@dataclass(frozen=True)
class Refereeing:
    """An extra, for `check-game`."""

    declared: Declaration
    functions: Functions
    lookalikes: Mapping[str, str]

    def referee(self, game: Game, settings: Any, players: int) -> Referee:
        return Referee(game, self.declared, self.functions, settings, players)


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
        seat_counters=tuple(name for name in declared.counted if name != declared.length),
        most_options=lambda settings, players: MOST_OPTIONS,
        most_moves=declared.most_moves or USUAL_MOST_MOVES,
        bounds=lambda settings, players: {
            name: (part.low, part.high) for name, part in declared.counted.items()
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
    link = Link(declared, functions)
    plain = {name: partial(in_python, name, function) for name, function in functions.items()}
    tie_rule = one_line(inspect.getdoc(functions["tie_break"]) or "", "") if "tie_break" in functions else ""
    extras = (
        Guide(
            situation=lambda notation: view_lines(declared, plain, notation.state),
            witness=witness_for(declared, plain, contents.open_moves),
            redraw=redraw_of(declared),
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
