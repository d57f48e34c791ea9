"""Finds out why a policy's choice was illegal. Machine code tells only that it was."""

from __future__ import annotations

from typing import Any

from ..engine.game import Game
from ..engine.loop import Mind, ask
from ..engine.policy import Policy
from ..engine.settings import Settings
from ..errors import PolicyError
from ..kernels.kernel import as_view
from ..kernels.structs import Records
from ..names import quoted
from ..usercode.faults import Fault, place_of
from .bots import Bots, chain, deciders
from .guarded import symptom, take_fault


def diagnose(
    game: Game, settings: Settings, policy: Policy, state: Any, options: Records[Any], mind: Mind
) -> Fault | None:
    """Why the choice just made was illegal. It is made again from `mind`, with all users' code watched."""
    seen = take_fault()
    if seen and seen.error:  # a bad result may be an older one, since `search` goes on after some
        return seen
    bots = Bots(game, settings, state, watched=True)
    mind.bot = bots.address(policy)
    choice, fault = ask(mind, as_view(state, game.view), options), take_fault()
    return seen if 0 <= choice < len(options) else fault


def fault_error(fault: Fault, game: Game, policy: Policy, view: Any, number: int) -> BaseException:
    """The error that stops a run, for a fault in the game `number`, from 0, at the seat of `policy`."""
    if isinstance(fault.error, KeyboardInterrupt):
        return fault.error
    player = chain(game, policy)[view.decision][-1]
    when, note = f"in a {quoted(game.decisions[view.decision])} decision of game {number + 1}", ""
    if player.strategy.is_users and fault.name != player.name:
        note = f" It was asked by {quoted(player.name)}."
    elif player.strategy.uses and not player.strategy.is_users:
        asker = "A ban"
        if search := next((each for each in deciders(game, player) if each.slow and each.built_in), None):
            asker = quoted(search.name)
            when = f"in a playout of {asker} in game {number + 1}"
        note = f" {asker} may offer it only some of the legal options."
    what = f"the policy {quoted(fault.name)} {fault.what}{note}"
    error = PolicyError(f"{fault.place}: {when}, {what}{fault.place.quotation()}", number + 1)
    error.__cause__ = fault.error
    return error


def unexplained(game: Game, policy: Policy, choice: int) -> Fault:
    """A fault of which only the kind is known, laid to the first user's policy that may have made it."""
    strategy = next((each for each in deciders(game, policy) if each.is_users), policy.strategy)
    return Fault(strategy.name, place_of(strategy.function), f"{symptom(choice)}.")
