"""Lets a user's policy ask another for its choice, or for its score of each option."""

from __future__ import annotations

import math
from functools import cache
from typing import Any

import numpy as np

from ..engine.game import Game
from ..engine.loop import Bot, Mark, Mind, Opaque, ask
from ..errors import Misuse
from ..kernels.chance import Rng, random_below
from ..kernels.kernel import address_of, assign, inline, kernel, leading, records_at, struct_at
from ..kernels.structs import Int, Layout, Nested, Records, Struct, new_records
from ..native.calls import call
from .equipment import FLOAT_SIZE, AskedInVain, Case


class Counsel(Struct):
    """One thread's memory for asking one policy."""

    case = Int()
    memory_at = Int()  # of the one asked, within the memories of the seat that asks
    options = Int()  # this and the next are addresses of room for each option
    marks = Int()
    mind = Nested(Mind)


def new_counsel(game: Game, room: int, case: Case, bot: int, memory_at: int) -> Counsel:
    counsel, options, marks = Counsel(), new_records(game.option, room), new_records(Mark, room)
    counsel.case, counsel.memory_at, counsel.mind.bot = address_of(case), FLOAT_SIZE * memory_at, bot
    counsel.options, counsel.marks = address_of(options), address_of(marks)
    vars(counsel)["kept"] = options, marks
    return counsel


@cache
def adviser_layout(game: Game) -> Any:
    view_layout, option_layout = game.view, game.option

    @kernel
    def consult(counsel: Counsel, options: Records[Any], marks: int) -> int:
        """It draws on the seat's own stream, and so chooses as if it sat there."""
        case, mind = struct_at(counsel.case, Case), counsel.mind
        view, rng, bot = (
            struct_at(case.shown, view_layout),
            struct_at(case.rng, Rng),
            struct_at(mind.bot, Bot),
        )
        mind.rng.state, mind.memory, mind.marks = rng.state, case.memories + counsel.memory_at, marks
        if marks:  # noise has no part in a score
            params = struct_at(bot.params[view.decision], Opaque)
            choice = call(bot.code[view.decision], (view, options, params, mind))
        else:
            choice = ask(mind, view, options)
        rng.state = mind.rng.state
        if choice < 0 or (choice >= len(options) and not marks):
            raise AskedInVain
        return choice

    @inline
    def offered(counsel: Counsel) -> Records[Any]:
        case = struct_at(counsel.case, Case)
        return leading(records_at(case.options, option_layout, case.count), case.count)

    @kernel
    def mark_all(counsel: Counsel, options: Records[Any]) -> Records[Mark]:
        """What it does not score has minus infinity. If it scores nothing, its choice has 0."""
        marks, has_scored = records_at(counsel.marks, Mark, len(options)), False
        for mark in marks:
            mark.score = math.nan
        choice = consult(counsel, options, counsel.marks)
        for mark in marks:
            has_scored |= mark.score == mark.score
            mark.score = mark.score if mark.score == mark.score else -math.inf
        if not has_scored and choice < len(marks):  # `search` may find nothing among some of the options
            marks[choice].score = 0.0
        return marks

    @kernel
    def best_left(counsel: Counsel, count: int) -> int:
        """By its scores, since a built-in policy may count on being shown every option when it chooses."""
        marks = mark_all(counsel, leading(records_at(counsel.options, option_layout, count), count))
        best, ties, rng = 0, 1, struct_at(struct_at(counsel.case, Case).rng, Rng)
        for index in range(1, count):
            if marks[index].score > marks[best].score:
                best, ties = index, 1
            elif marks[index].score == marks[best].score:
                ties += 1
                best = index if random_below(rng, ties) == 0 else best
        return best

    @kernel
    def choose(self: Any, allowed: Any = None) -> int:
        counsel = struct_at(self._at, Counsel)
        options, count = offered(counsel), 0
        choice = consult(counsel, options, 0)
        if allowed is None:
            return choice
        given, wanted = len(allowed), len(options)
        if given != wanted:
            raise Misuse("gave choose {given} truths for {wanted} options. It takes one for each, or none.")
        for truth in allowed:
            if int(truth) > 1:
                raise Misuse("gave choose {truth} for an option. It takes True or False for each.")
        if allowed[choice]:
            return choice
        left = records_at(counsel.options, option_layout, wanted)
        marks = records_at(counsel.marks, Mark, wanted)
        for index in range(wanted):
            if allowed[index]:
                assign(left[count], options[index])
                marks[count].option = index
                count += 1
        return marks[best_left(counsel, count) if count > 1 else 0].option if count else choice

    @kernel
    def scores(self: Any) -> Any:
        counsel = struct_at(self._at, Counsel)
        marks = mark_all(counsel, offered(counsel))
        found = np.empty(len(marks))
        for index, mark in enumerate(marks):
            found[index] = mark.score
        return found

    return Layout("policy", (Struct,), {"_at": Int(), "choose": choose, "scores": scores})
