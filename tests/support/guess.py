"""A game with hidden hands and careless kernels, which wipe the whole state."""

from typing import ClassVar

from meeplecarlo.sim.engine.game import Game
from meeplecarlo.sim.engine.settings import Settings
from meeplecarlo.sim.engine.state import BaseView, Lead, Outcome
from meeplecarlo.sim.kernels.chance import random_below
from meeplecarlo.sim.kernels.kernel import assign, clear, inline
from meeplecarlo.sim.kernels.structs import Array, Int, List, Nested, Struct
from meeplecarlo.sim.policies.reference import random_policy


class GuessSettings(Settings):
    game_title: ClassVar[str] = "Guess"
    max_players: ClassVar[int] = 2


class Card(Struct):
    rank = Int("From 1.")


class Bid(Struct):
    stakes = Array(Int, 2)


class View(BaseView):
    held = Int()
    hand = List(Card, 2, length="held", doc="Seat 1 has two cards, and seat 2 one.")
    points = Array(Int, 2, doc="The stakes so far.")


class State(View):
    tally = Nested(Outcome)
    lead = Nested(Lead)
    secrets = Array(Int, 2, doc="The rank of each seat's cards.")


@inline
def set_up(state, key):
    clear(state.lead)
    clear(state.points)
    state.seat, state.secrets[0], state.secrets[1] = 0, 77, 88


@inline
def show(state):
    state.held = 2 - state.seat
    for card in state.hand:
        card.rank = state.secrets[state.seat]


@inline
def list_options(state, options):
    options[0].stakes[0], options[1].stakes[0] = 1, 2
    return 2


@inline
def apply(state, option):
    state.points[state.seat] = option.stakes[0]
    state.over, state.seat = state.seat == 1, 1


@inline
def sample(view, state, rng):
    clear(state)
    assign(state, view)
    state.secrets[view.seat], state.secrets[1 - view.seat] = view.hand[0].rank, 1 + random_below(rng, 99)


@inline
def score(state, seat):
    return state.points[seat]


GUESS = Game(
    name="guess",
    title="Guess",
    settings_type=GuessSettings,
    presets={"default": {}},
    decisions=("bid",),
    view=View,
    state=State,
    option=Bid,
    counters=Outcome,
    prepare=lambda state, settings, players: None,
    most_options=lambda settings, players: 2,
    set_up=set_up,
    show=show,
    list_options=list_options,
    apply=apply,
    sample=sample,
    score=score,
    policies={"random": random_policy("guess")},
    default_policy="random",
)
