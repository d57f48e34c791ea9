"""Questions that a Gisborne policy asks of its view. They work in compiled policies and in plain Python.

A space is a number: 0 is the jetty. Unlike `view.spaces`, these functions accept one that is not laid yet.
"""

from __future__ import annotations

from typing import Final

from ...kernels.kernel import inline, kernel
from .rules import chip_for_wolf
from .state import BEACH, Option, View

UNLAID: Final = -1  # the terrain of a space whose tile is still face down


@inline
def landing(view: View, option: Option) -> int:
    """The space where a play would end: after a shortcut, and no further than the beach.

    Bumps are left out, because the pawns ahead move first and nobody knows yet where to.
    """
    start = view.seats[view.seat].space
    if option.distance == 0:
        return start
    space = start + option.distance
    if space < view.space_count:
        return space + view.spaces[space].shortcut
    if view.tiles_to_come > 1:
        return space
    rules = view.settings
    if view.tiles_to_come == 0:
        return view.space_count - 1
    goal, step = rules.tiles[rules.tile_count - 1], space - view.space_count
    if step >= goal.length:
        return view.space_count + goal.length
    return space + rules.layouts[goal.first + step].shortcut


@inline
def terrain_at(view: View, space: int) -> int:
    """A space's terrain, or `UNLAID` if nobody knows it. The goal tile is known once it is next."""
    if space < view.space_count:
        return view.spaces[space].terrain
    if view.tiles_to_come > 1:
        return UNLAID
    rules = view.settings
    goal, step = rules.tiles[rules.tile_count - 1], space - view.space_count
    if view.tiles_to_come == 0 or step >= goal.length:
        return BEACH
    return rules.layouts[goal.first + step].terrain


@inline
def chip_at(view: View, space: int) -> int:
    """The value of the chip known to lie on a space, or 0."""
    if space < view.space_count:
        return view.spaces[space].chip
    if view.tiles_to_come == 0:
        return view.spaces[view.space_count - 1].chip
    return view.settings.goal_chip if terrain_at(view, space) == BEACH else 0


@kernel
def next_chip(view: View, space: int) -> int:
    """The nearest space beyond this one where a chip is known to lie, or -1."""
    for ahead in range(space + 1, view.space_count):
        if view.spaces[ahead].chip:
            return ahead
    if view.tiles_to_come == 1:
        beach = view.space_count + view.settings.tiles[view.settings.tile_count - 1].length
        if beach > space:
            return beach
    return -1


@inline
def crosses_river(view: View, space: int) -> bool:
    """Whether your pawn would cross a river of the laid tiles on its way to a space."""
    behind = view.spaces[space].rivers if space < view.space_count else view.rivers_laid
    return behind > view.spaces[view.seats[view.seat].space].rivers


@kernel
def spaces_to_go(view: View, space: int) -> float:
    """How far the beach is from a space. Each tile still face down counts as the mean of those unseen."""
    rules = view.settings
    beach = view.space_count - 1.0
    if view.tiles_to_come > 0:
        beach += rules.tiles[rules.tile_count - 1].length + 1
    if view.tiles_to_come > 1:
        unseen = 0
        for tile in range(1, rules.tile_count - 1):
            unseen += 0 if view.tile_laid[tile] else rules.tiles[tile].length
        beach += unseen * (view.tiles_to_come - 1) / (view.tiles_to_come - 1 + rules.removed)
    return max(beach - space, 0.0)


@kernel
def mean_card(view: View) -> float:
    """The mean value of the game's movement cards: the spaces that one drawn card is good for."""
    total = 0
    for kind in view.settings.kinds:
        total += kind.value * kind.count
    return total / view.settings.card_count


@kernel
def unseen_cards(view: View, kind: int) -> int:
    """How many cards of a kind are in the deck, the boxes or other players' hands."""
    count: int = view.settings.kinds[kind].count - view.hand[kind] - view.discards[kind]
    for player in view.seats:
        if player.to_move:
            count -= player.last_play.counts[kind]
    return count


@kernel
def wolf_loss(view: View, seat: int) -> int:
    """The points that a wolf would take from a seat now."""
    player = view.seats[seat]
    return player.chips[chip_for_wolf(view, player)] if player.chip_count else 0
