"""Restricted play (Jaffe et al. 2012): another policy, with some options barred or a gift at the start."""

from __future__ import annotations

from collections.abc import Callable
from copy import copy
from dataclasses import replace
from functools import cache
from typing import Any, Final

from ..engine.game import Game
from ..engine.loop import GIFT_PARAMS, ask_in_place
from ..engine.policy import Param, Policy, Strategy
from ..engine.settings import Settings
from ..kernels.chance import Rng, random_below
from ..kernels.kernel import address_of, assign, inline, kernel, leading, records_at, struct_at
from ..kernels.structs import Field, Int, Layout, Records, Struct, fields_of, new_records

NAME: Final = "restricted"
BY_LOT: Final = 10_000  # a ban of any game: its number is a kind of decision, which is then left to chance
_NUMBER: Final = Param(0, 0, BY_LOT, whole=True)


class _Workspace(Struct):
    options = Int()  # the address of room for those allowed


def _new_workspace(game: Game, state: Any, settings: Settings) -> _Workspace:
    space, room = _Workspace(), new_records(game.option, game.most_options(settings, state.players))
    space.options, vars(space)["kept"] = address_of(room), room
    return space


def kind_of_move(game: Game) -> Field:
    """The field that tells an option's kind: its first documented one, or else its first."""
    fields = fields_of(game.option).values()
    return next((field for field in fields if field.doc), next(iter(fields)))


def _by_kind_of_move(game: Game) -> Callable[[Any, Any, int, int], bool]:
    """The ban is a kind of decision, from 1, and its number the kind of move that is barred there."""
    layout: Any = Layout("kind", (Struct,), {"kind": copy(kind_of_move(game))})
    offset = kind_of_move(game).offset

    @inline
    def allows(view: Any, option: Any, ban: int, value: int) -> bool:
        return bool(view.decision != ban - 1 or struct_at(address_of(option) + offset, layout).kind != value)

    return allows


@cache
def restricting(game: Game) -> Policy:
    """The wrapper, which no line-up can name. Its numbers are data, so that it compiles once."""
    allows, layout = game.allows or _by_kind_of_move(game), game.option

    @kernel
    def restricted(view: Any, options: Records[Any], params: Any, rng: Rng) -> int:
        if params.ban == BY_LOT and params.ban_value == view.decision:
            return random_below(rng, len(options))
        allowed, count = records_at(struct_at(params.workspace, _Workspace).options, layout, len(options)), 0
        for option in options:
            if allows(view, option, params.ban, params.ban_value):
                assign(allowed[count], option)
                count += 1
        if count == 0 or count == len(options):
            return ask_in_place(params.policy, view, options, rng)
        choice = ask_in_place(params.policy, view, leading(allowed, count), rng) if count > 1 else 0
        if choice < 0:
            return choice
        for index, option in enumerate(options):
            choice -= allows(view, option, params.ban, params.ban_value)
            if choice < 0:
                return index
        return len(options)

    strategy = Strategy(
        game.name,
        NAME,
        "Another policy, with some options barred or a gift at the start.",
        restricted,
        scores=False,
        params=dict.fromkeys(("ban", "ban_value", *GIFT_PARAMS), _NUMBER),
        built_in=True,
        uses={"policy": game.default_policy},
        workspace=_new_workspace,
    )
    return Policy(strategy)


def restrict(game: Game, policy: Policy, ban: tuple[int, int], gift: tuple[int, int]) -> Policy:
    """A ban and a gift are each a kind, from the game's `interventions.py` or 0 for none, and its number."""
    traits = {name: value for name, value in policy.changes.items() if name in game.traits}
    numbers = dict(zip(("ban", "ban_value", *GIFT_PARAMS), (*ban, *gift), strict=True))
    changes = {"policy": policy, **numbers, **traits}
    return replace(restricting(game), changes=changes, given_label=policy.label)
