"""Finds out why a policy's choice was illegal. Machine code tells only that it was."""

from __future__ import annotations

from typing import Any

from ..engine.game import Game
from ..engine.loop import Bot, Mind
from ..engine.policy import Policy
from ..errors import PolicyError
from ..kernels.chance import random_unit
from ..kernels.kernel import struct_at
from ..kernels.structs import Records
from ..names import quoted
from ..native.calls import RAISED
from ..usercode.faults import Fault, place_of
from .bots import chain, params_layout, used_by
from .choosers import NOT_A_NUMBER, NOT_AN_INDEX
from .guarded import in_python, take_fault

_COMPILED_ONLY = (
    "once compiled, though not as plain Python. Compiled, a variable or a result that is a float on any "
    "path is a float on all, and whole numbers have 64 bits."
)


def diagnose(
    game: Game, policy: Policy, view: Any, options: Records[Any], mind: Mind, choice: int
) -> Fault | None:
    """Repeat a compiled choice as plain Python, from the mind as it was. None if no user's code made it."""
    strategy = chain(game, policy)[view.decision][-1].strategy
    if strategy.built_in:
        return None
    bot = struct_at(mind.bot, Bot)
    if bot.noise[view.decision] > 0:
        random_unit(mind.rng)
    in_python(strategy)(view, options, struct_at(bot.params[view.decision], params_layout(strategy)), mind)
    what = f"{symptom(choice)} {_COMPILED_ONLY}"
    return take_fault() or Fault(strategy.name, place_of(strategy.function), what)


def symptom(choice: int) -> str:
    symptoms = {
        RAISED: "raised an error or indexed out of bounds",
        NOT_A_NUMBER: "gave a score that is NaN or not a number",
        NOT_AN_INDEX: "returned something that is not the index of an option",
    }
    return symptoms.get(choice, f"chose the option {choice}, which does not exist")


def users_within(game: Game, policy: Policy) -> list[Policy]:
    """The users' policies with which a built-in one plays games out."""
    players = dict.fromkeys(links[-1] for links in chain(game, policy))
    used = [inner for player in players for inner in used_by(game, player).values()]
    own = [inner for inner in used if not inner.strategy.built_in]
    return own + [deeper for inner in used for deeper in users_within(game, inner)]


def fault_error(fault: Fault, game: Game, policy: Policy, view: Any, number: int) -> BaseException:
    """The error that stops a run, for a fault in the game `number`, from 0, at the seat of `policy`."""
    if isinstance(fault.error, KeyboardInterrupt):
        return fault.error
    player = chain(game, policy)[view.decision][-1]
    if player.strategy.built_in and player.strategy.uses:
        when = f"in a playout of {quoted(player.name)} in game {number + 1}"
    else:
        when = f"in a {quoted(game.decisions[view.decision])} decision of game {number + 1}"
    message = f"{fault.place}: {when}, the policy {quoted(fault.name)} {fault.what}{fault.place.quotation()}"
    error = PolicyError(message, number + 1)
    error.__cause__ = fault.error
    return error


def unexplained(game: Game, policy: Policy, choice: int) -> Fault:
    """A fault of which only the kind is known, laid to the user's policy that a built-in one plays with."""
    strategy = next(iter(users_within(game, policy)), policy).strategy
    return Fault(strategy.name, place_of(strategy.function), f"{symptom(choice)}.")
