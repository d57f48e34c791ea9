"""Gisborne, as the engine sees it."""

from ...engine.game import Game, find_game
from ...kernels.structs import public_names
from ...learning.learned import MASTER, master_policy
from ...policies.playbook import PLAYBOOK, shipped_book
from ...policies.search import search_policy
from . import (
    interventions,
    limits,
    measures,
    notation,
    options,
    policies,
    rules,
    settings,
    state,
    tables,
    view,
)
from .policies.describing import FEATURES
from .tips import TIPS

GAME = Game(
    name="gisborne",
    title="Gisborne",
    settings_type=settings.GisborneSettings,
    presets=settings.PRESETS,
    decisions=state.DECISIONS,
    view=state.View,
    state=state.State,
    option=state.Option,
    counters=state.Counters,
    seat_counters=tuple(
        name for name in public_names(state.Counters) if name not in ("rounds", "reshuffles")
    ),
    prepare=tables.prepare,
    most_options=tables.most_options,
    bounds=tables.bounds,
    notation=notation.Notation,
    set_up=rules.set_up,
    show=view.show,
    list_options=options.list_options,
    apply=rules.apply,
    sample=view.sample,
    believing=view.BELIEVING,
    score=rules.score,
    tie_break=rules.tie_break,
    most_moves=limits.MAX_MOVES,
    policies=policies.POLICIES,
    default_policy=policies.DEFAULT,
    give=interventions.give,
    allows=interventions.allows,
    recorder=measures.RECORDER,
    features=FEATURES,
    recipe=(find_game, ("gisborne",)),
    usual_games=1_200_000,
)
policies.POLICIES["search"] = search_policy(GAME, playouts=1000, width=4, caution=1.5, softness=3.0)
policies.POLICIES[MASTER] = master_policy(GAME)
policies.POLICIES[PLAYBOOK] = shipped_book(GAME, TIPS.library)
