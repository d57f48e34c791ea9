"""The legal options of the seat to act."""

from __future__ import annotations

from ...kernels.kernel import add_fields, assign, clear, inline, kernel, span
from ...kernels.structs import Records
from .state import BOX, BRONZE, GOLD, MENU_BLOCK, MIXED, PLAY, SWAMP, VILLAGE, Menu, Option, State


@inline
def list_options(state: State, options: Records[Option]) -> int:
    if state.decision == PLAY:
        return _list_plays(state, options)
    if state.decision == BOX:
        return _list_boxes(state, options)
    return _list_discards(state, options)


@inline
def _add_runs(options: Records[Option], count: int, play: Option, another: Option, most: int) -> int:
    """Append the play with 1, 2, ... `most` more cards of one kind."""
    for _ in range(most):
        add_fields(options[count], play, another)
        play = options[count]
        count += 1
    return count


@kernel
def _add_plays(state: State, options: Records[Option], count: int, first_kind: int, end_kind: int) -> int:
    """Append each distinct play of these kinds of card. Every kind extends the plays of those before it."""
    max_play, first = state.settings.max_play, count
    for index in range(first_kind, end_kind):
        kind, held = state.settings.kinds[index], min(state.hand[index], max_play)
        if held == 0:
            continue
        for earlier in range(first, count):
            play, first_new = options[earlier], count
            count = _add_runs(options, count, play, kind.another, min(held, max_play - play.cards))
            if play.colour != kind.colour:
                for new in range(first_new, count):
                    options[new].colour = MIXED
        assign(options[count], kind.alone)
        count = _add_runs(options, count + 1, kind.alone, kind.another, held - 1)
    return count


@inline
def _add_plays_of_colour(state: State, options: Records[Option], count: int, colour: int) -> int:
    """The same few holdings come up again and again, so each one's plays are listed once and then copied."""
    rules = state.settings
    number, first_kind, end_kind = (
        rules.first_menu[colour],
        rules.first_kind[colour],
        rules.first_kind[colour + 1],
    )
    if number < 0:
        return _add_plays(state, options, count, first_kind, end_kind)
    for index in range(first_kind, end_kind):
        number += min(state.hand[index], rules.max_play) * rules.kinds[index].menu_step
    menu = state.menus[number]
    if not menu.known:
        end = _add_plays(state, options, count, first_kind, end_kind)
        _keep_menu(state, menu, span(options, count, end - count))
        return end
    # Copying a fixed number, too many if need be, spares a branch that cannot be predicted.
    assign(span(options, count, MENU_BLOCK), span(state.menu_plays, menu.first, MENU_BLOCK))
    if menu.count > MENU_BLOCK:
        assign(span(options, count, menu.count), span(state.menu_plays, menu.first, menu.count))
    return count + menu.count


@kernel
def _keep_menu(state: State, menu: Menu, plays: Records[Option]) -> None:
    if state.menu_plays_used + len(plays) + MENU_BLOCK <= len(state.menu_plays):
        menu.known, menu.first, menu.count = True, state.menu_plays_used, len(plays)
        assign(span(state.menu_plays, menu.first, menu.count), plays)
        state.menu_plays_used += len(plays)


@inline
def _list_plays(state: State, options: Records[Option]) -> int:
    """G5: camp, or cards of one colour; on a village, cards of any colours."""
    rules = state.settings
    terrain = state.spaces[state.seats[state.seat].space].terrain
    assign(options[0], rules.camp)
    if terrain == VILLAGE:
        count = _add_plays(state, options, 1, 0, rules.kind_count)
        for index in range(1, count):
            options[index].refill = rules.village_refill  # G15
        return count
    count = 1
    for colour in range(BRONZE, GOLD + 1):
        count = _add_plays_of_colour(state, options, count, colour)
    if terrain == SWAMP:
        for index in range(1, count):
            options[index].distance = options[index].total // rules.swamp_divisor  # G8
    return count


@kernel
def _list_discards(state: State, options: Records[Option]) -> int:
    """G11: one card of any kind in hand."""
    count = 0
    for index in range(state.settings.kind_count):
        option = options[count]
        assign(option, state.settings.kinds[index].alone)
        option.kind, option.distance, option.refill = index, 0, 0
        count += state.hand[index] > 0
    return count


@kernel
def _list_boxes(state: State, options: Records[Option]) -> int:
    """G17: any number of the cards due."""
    for boxed in range(state.due + 1):
        clear(options[boxed])
        options[boxed].cards = boxed
    return state.due + 1
