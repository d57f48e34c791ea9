"""Survive, as the engine sees it."""

from ...engine.game import Game, find_game
from ...engine.policy import Param
from ...kernels.structs import public_names
from ...learning.learned import MASTER, master_policy
from ...policies.playbook import PLAYBOOK, shipped_book
from ...policies.search import search_policy
from . import (
    interventions,
    measures,
    notation,
    opening,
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
    name="survive",
    title="Survive",
    settings_type=settings.SurviveSettings,
    presets=settings.PRESETS,
    decisions=state.DECISIONS,
    view=state.View,
    state=state.State,
    option=state.Option,
    counters=state.Counters,
    seat_counters=tuple(name for name in public_names(state.Counters) if name != "turns"),
    prepare=tables.prepare,
    most_options=tables.most_options,
    bounds=tables.bounds,
    notation=notation.Notation,
    set_up=opening.set_up,
    show=view.show,
    list_options=options.list_options,
    apply=rules.apply,
    sample=view.sample,
    believing=view.BELIEVING,
    score=rules.score,
    tie_break=rules.tie_break,
    policies=policies.POLICIES,
    default_policy=policies.DEFAULT,
    traits={"recall": Param(1.0, 0.0, 1.0, "The chance of remembering each of its own explorers' values.")},
    equip=opening.equip,
    give=interventions.give,
    allows=interventions.allows,
    recorder=measures.RECORDER,
    features=FEATURES,
    recipe=(find_game, ("survive",)),
)
policies.POLICIES["search"] = search_policy(GAME, playouts=48, width=3, caution=1.3, softness=4.0)
policies.POLICIES[MASTER] = master_policy(GAME)
policies.POLICIES[PLAYBOOK] = shipped_book(GAME, TIPS.library)
