"""A line-up at a table: all that decides how each numbered game goes."""

from __future__ import annotations

from copy import copy
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from ..engine.game import Game
from ..engine.guide import Guide
from ..engine.loop import Batch, Bot, Control, ask, deal_key, engine_for
from ..engine.playthrough import Playthrough
from ..engine.policy import Policy
from ..engine.registry import extra
from ..engine.scoring import open_books
from ..engine.settings import Settings
from ..errors import GameError
from ..kernels.chance import Rng
from ..kernels.kernel import as_view, assign, struct_at
from ..kernels.structs import Records, as_array, new_records
from ..native.cache import entry_point
from ..native.calls import Entry, call
from ..policies.bots import Bots
from ..policies.diagnosis import diagnose, fault_error, unexplained
from ..policies.guarded import copy_of, take_fault
from ..usercode.faults import Fault

Tallies = NDArray[np.void]  # a game's `tally` in each record


@cache
def engine_entry(game: Game) -> Entry:
    engine = engine_for(game)
    return entry_point(engine.play_batch, engine.batch_arguments, f"the rules of {game.title}")


@dataclass(frozen=True)
class Room:
    """The memory that one thread plays in."""

    state: Any
    batch: Batch
    options: Records[Any]
    bots: Bots


@dataclass(frozen=True, eq=False)
class Match:
    game: Game
    settings: Settings
    lineup: tuple[Policy, ...]  # one for each seat; those with the same label are one entrant
    seed: int
    fixed_seats: bool = False
    recorded_deals: int = 0  # the first ones, whose details a run keeps; no game depends on it

    @property
    def players(self) -> int:
        return len(self.lineup)

    @cached_property
    def entrants(self) -> dict[str, Policy]:
        return {policy.label: policy for policy in self.lineup}

    @property
    def rotations(self) -> int:
        """Games to a deal."""
        return 1 if self.fixed_seats or len(self.entrants) == 1 else self.players

    def new_room(self) -> Room:
        state = self.game.new_state(self.settings, self.players)
        bots = Bots(self.game, self.settings, state)
        addresses = {label: bots.address(policy) for label, policy in self.entrants.items()}
        batch = Batch()
        batch.seed, batch.rotations, batch.table.players = self.seed, self.rotations, self.players
        assign(batch.table.handicap, state.lead.handicap)
        for place, policy in enumerate(self.lineup):
            batch.bots[place] = addresses[policy.label]
            batch.entrants[place] = list(addresses).index(policy.label)
        options = new_records(self.game.option, self.game.most_options(self.settings, self.players))
        return Room(state, batch, options, bots)

    def play(
        self, first_game: int, games: int, control: Control | None = None, room: Room | None = None
    ) -> Tallies:
        """The tallies of consecutive games, numbered from 0; fewer if stopped. It runs without the GIL."""
        control, room = control or Control(), room or self.new_room()
        room.batch.first_game = first_game
        results = new_records(self.game.tally, games)
        arguments = (room.state, room.batch, room.options, results, control)
        try:
            played = call(engine_entry(self.game).address, arguments)
        except GameError as error:
            error.game_number = room.batch.playing + 1
            raise
        fault = take_fault()
        if played < games and not control.stop:
            self._explain(fault, room, first_game + played)
        return as_array(results)[:played]

    def policy_to_act(self, state: Any) -> Policy:
        return list(self.entrants.values())[int(state.tally.entrant[state.seat])]

    def _explain(self, fault: Fault | None, room: Room, number: int) -> NoReturn:
        policy = self.policy_to_act(room.state)
        if fault is None or fault.error is None:
            # The game again, a step at a time, catches the policy as it was before its fault.
            rerun = Rerun(self, number)
            rerun.begin()
            for _ in rerun.steps(rerun.choose):
                pass
            fault = fault or unexplained(self.game, policy, room.batch.table.choice)
        raise fault_error(fault, self.game, policy, room.state, number)


class Rerun(Playthrough):
    """A numbered game of a match, whose policies choose as they do in a batch."""

    def __init__(self, match: Match, number: int) -> None:
        self.match, self.number = match, number
        self.room: Room = match.new_room()
        super().__init__(match.game, match.settings, self.room.state)

    def begin(self) -> None:
        with self.listening():
            engine_for(self.game).begin(self.state, self.room.batch, self.number)

    def go_to(self, start: Any) -> None:
        """After `begin`: take a state that fits the start's view, with all else drawn evenly by the deal."""
        game, state, table = self.game, self.state, self.room.batch.table
        rng, spare, entrants = Rng(), copy(start), state.tally.entrant.copy()
        rng.state = deal_key(self.match.seed, self.number)
        extra(game, Guide).fill_gaps(spare, rng)
        assign(state, game.new_state(self.settings, state.players))  # nothing of the deal may stay
        game.sample(as_view(spare, game.view), state, rng)
        open_books(state, table.handicap)
        state.tally.entrant[:] = entrants
        for seat, mind in enumerate(table.minds):
            game.equip(state, seat, struct_at(mind.bot, Bot).traits)

    def label(self, seat: int) -> str:
        return list(self.match.entrants)[int(self.state.tally.entrant[seat])]

    def choose(self, options: Records[Any]) -> int:
        if len(options) == 1:
            return 0
        mind, view = self.room.batch.table.minds[self.state.seat], as_view(self.state, self.game.view)
        before = copy_of(mind)
        choice = ask(mind, view, options)
        if not 0 <= choice < len(options):
            policy = self.match.policy_to_act(self.state)
            fault = diagnose(self.game, self.match.settings, policy, self.state, options, before)
            fault = fault or unexplained(self.game, policy, choice)
            raise fault_error(fault, self.game, policy, view, self.number)
        self.state.tally.decisions += 1
        return choice
