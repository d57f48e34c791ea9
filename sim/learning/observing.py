"""The features of a decision as arrays, for a model that is not ours."""

from __future__ import annotations

from functools import cache
from typing import Any

import numpy as np

from ..engine.features import feature_names
from ..engine.game import Game
from ..engine.settings import Settings
from ..kernels.chance import Rng
from ..kernels.kernel import address_of, as_view, assign, clear, kernel, leading, records_at, struct_at
from ..kernels.structs import Int, Layout, Struct, new_records, size_of
from ..native.cache import entry_point
from ..native.calls import Argument, Entry, call
from ..policies.equipment import AskedInVain, Case
from .generic_features import features_of


class Sheet(Struct):
    """One thread's memory. Each is an address."""

    code = Int()
    case = Int()
    situation = Int()
    candidates = Int()
    workspace = Int()


@cache
def sheet_entry(game: Game) -> Entry:
    features, view_layout, option_layout = features_of(game), game.view, game.option
    describe, situation_layout, candidate_layout = features.describe, features.situation, features.candidate

    @kernel
    def fill(sheet: Sheet) -> int:
        """Returns the number of candidates."""
        case, situation = struct_at(sheet.case, Case), struct_at(sheet.situation, situation_layout)
        view = as_view(struct_at(case.shown, view_layout), view_layout)
        options = leading(records_at(case.options, option_layout, case.count), case.count)
        candidates = records_at(sheet.candidates, candidate_layout, case.count)
        clear(situation)
        clear(candidates[0])  # a lone one is given nothing but its index
        situation.always = 1.0
        return describe(view, options, situation, candidates, struct_at(case.rng, Rng), sheet.workspace)

    return entry_point(fill, (Argument(Sheet),), f"the features of {game.title}")


def new_sheet(game: Game, settings: Settings, players: int, case: Case) -> Sheet:
    """Its situation and candidates are also `vars(sheet)["kept"]`."""
    sheet, features = Sheet(), features_of(game)
    candidates = new_records(features.candidate, game.most_options(settings, players))
    kept: Any = features.situation(), candidates, features.workspace(settings, players)
    sheet.situation, sheet.candidates, sheet.workspace = map(address_of, vars(sheet).setdefault("kept", kept))
    sheet.code, sheet.case = sheet_entry(game).address, address_of(case)
    return sheet


@cache
def features_layout(game: Game) -> Any:
    situation_layout, candidate_layout = features_of(game).situation, features_of(game).candidate
    inputs, width = len(feature_names(situation_layout)), size_of(candidate_layout) // 4

    @kernel
    def read(self: Any) -> Any:
        sheet = struct_at(self._sheet, Sheet)
        count = call(sheet.code, (sheet,))
        if count < 0:
            raise AskedInVain
        situation: Any = np.empty(4 * inputs, np.uint8)
        rows: Any = np.empty(4 * width * count, np.uint8)
        assign(situation, struct_at(sheet.situation, situation_layout))
        assign(rows, records_at(sheet.candidates, candidate_layout, count))
        table = rows.view(np.float32).reshape(count, width)
        return situation.view(np.float32), table[:, 1:].copy(), rows.view(np.int32)[::width]

    return Layout("features", (Struct,), {"_sheet": Int(), "read": read})
