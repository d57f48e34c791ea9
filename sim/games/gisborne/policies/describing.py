"""Works out the features that `features.py` names."""

from __future__ import annotations

from typing import Final

from ....engine.features import Features, clamp, ramp, squash
from ....kernels.chance import Rng
from ....kernels.kernel import assign, clear, inline, kernel, lowest_bit, scratch
from ....kernels.structs import Array, Float, Float32, Int, List, Records, Struct
from ..helpers import (
    UNLAID,
    chip_at,
    crosses_river,
    landing,
    terrain_at,
    unseen_cards,
    wolf_loss,
)
from ..rules import points
from ..state import BEACH, BOX, CAMP, GOLD, MAP, MIXED, SWAMP, VILLAGE, WOLF, Option, View
from .common import drawable, front, is_last_round, moves_earlier, points_ahead, rival_at, rounds_overdue
from .course import marks_from
from .features import CHIPS, RIVALS, Choice, Holding, Place, Standing
from .sums import LONGEST_SUM, add_cards, sums_left
from .unlaid import Unlaid, guess_space, tiles_with, unlaid_of

_SIGHT: Final = 61  # spaces from the last pawn on, each a bit of a word
_NONE_NEAR: Final = 1 << (_SIGHT + 1)
_DISTANCES: Final = 32


class _Rival(Struct):
    space = Int()
    earlier = Float()
    cards = Float()  # that it could play
    per_space = Float()  # strides, a swamp allowed for
    usual = Float()  # strides in an ordinary move
    longest = Float()


class _Colour(Struct):
    lowest = Float32()  # these three as `Holding` has them
    others = Float32()
    has = Float32()
    cards = Int()
    pips = Int()
    burst = Int()
    sums = Int()


class _Cards(Struct):
    count = Int()
    colours = List(_Colour, 3, length="count")


class _Scene(Struct):
    """What all the options of a decision share."""

    per_space = Float()
    beach = Int()
    rear = Int()
    chips = Int()  # these four have a bit for each space from `rear` on
    entrances = Int()
    villages = Int()
    banks = Int()
    best = Int()  # of the rivals, by points
    cheapest = Int()  # the colour that draws most
    wolf_loss = Float()
    finish_wins = Float()
    rival_count = Int()
    rivals = List(_Rival, RIVALS, length="rival_count")


class _Described(Struct):
    by_distance = Array(Int, _DISTANCES)  # the first candidate that goes so far, from 1


@inline
def _beyond(scene: _Scene, marks: int, space: int) -> int:
    """Bit `n` says whether the space `n` further on is marked."""
    return marks >> min(space - scene.rear, _SIGHT) & ~1


@inline
def _steps_to(scene: _Scene, marks: int, space: int) -> int:
    return lowest_bit(_beyond(scene, marks, space) | _NONE_NEAR)


@inline
def _near(scene: _Scene, marks: int, space: int) -> float:
    return ramp(_steps_to(scene, marks, space) * scene.per_space, 6.0)


@inline
def _hit_chance(rival: _Rival, space: int) -> float:
    """Roughly, that a rival's cards can end on a space."""
    strides = (space - rival.space) * rival.per_space
    within = clamp(0.5 + 0.45 * (rival.longest - strides), 0.0, 1.0)
    return (space > rival.space) * within * min(0.25 + 0.1 * rival.cards, 0.9)


@inline
def _contest(scene: _Scene, space: int) -> float:
    missed = 1.0
    for rival in scene.rivals:
        missed *= 1.0 - _hit_chance(rival, space)
    return 1.0 - missed


@kernel
def _read_course(view: View, unlaid: Unlaid, scene: _Scene, told: Standing) -> None:
    rules, me = view.settings, view.seats[view.seat]
    scene.per_space, scene.beach = unlaid.per_space, unlaid.beach
    scene.rear = max(view.seats[view.order[view.players - 1]].space, me.space - _SIGHT // 2)
    chips, entrances, banks, villages = marks_from(view, scene.rear + 1, _SIGHT - 1)
    scene.chips, scene.entrances, scene.banks, scene.villages = (
        chips << 1,
        entrances << 1,
        banks << 1,
        villages << 1,
    )
    told.rivers_to_come = 2.0 * unlaid.rivers / max(unlaid.tile_count, 1)
    told.wolves_to_come = squash(unlaid.wolves * (me.chip_count > 0) / max(unlaid.tile_count, 1))
    told.chips_to_come = squash(0.3 * unlaid.new_chip) * 2.0 * (view.tiles_to_come > 1)
    for colour in range(3):
        scene.cheapest = colour if rules.refill[colour] > rules.refill[scene.cheapest] else scene.cheapest


@kernel
def _read_rivals(view: View, scene: _Scene, told: Standing) -> None:
    rules, me, mine = view.settings, view.seats[view.seat], points(view, view.seat)
    most, rival_finish, total = mine - points_ahead(view), -1e9, 0
    taken = 0
    for player in view.seats:
        taken += player.chip_count
    told.chips_taken = 0.25 * min(taken, 16)
    scene.rival_count = view.players - 1
    for slot, rival in enumerate(scene.rivals):
        seat = rival_at(view, slot)
        player, theirs = view.seats[seat], points(view, seat)
        terrain, held = view.spaces[player.space].terrain, min(player.hand_size, 16)
        rival.space, rival.earlier = player.space, moves_earlier(view, seat)
        rival.per_space = scene.per_space * (rules.swamp_divisor if terrain == SWAMP else 1)
        rival.cards = held * (1.8 if terrain == VILLAGE else 1.0)
        rival.longest = min(0.5 * rival.cards + 0.7 * (held > 0), 1.2 * rules.max_play)
        rival.usual = 0.7 * rival.longest
        gap = (player.space - me.space) * scene.per_space
        told.rival_gap[slot], told.rival_gap_near[slot] = clamp(0.25 * gap, -3.0, 3.0), squash(gap)
        told.rival_cards[slot], told.rival_few_cards[slot] = 0.3 * held - 1.2, ramp(held, 4.0)
        told.rival_points[slot] = clamp(0.2 * (theirs - mine), -4.0, 4.0)
        told.rival_points_near[slot] = squash(0.5 * (theirs - mine))
        told.rival_boxed[slot] = min(2.0 * player.boxed / (taken + 1), 4.0)
        told.rivals_boxed += told.rival_boxed[slot] / (view.players - 1)
        told.rival_village[slot], told.rival_swamp[slot] = terrain == VILLAGE, terrain == SWAMP
        told.rival_moving[slot] = min(player.to_move * player.last_play.distance * 0.5 * scene.per_space, 4.0)
        told.rival_drew[slot] = 0.5 * min(player.last_play.refill, 4)
        start = max(player.space, scene.rear)
        told.rival_river[slot] = _near(scene, scene.banks, start)
        told.rival_shortcut[slot] = _hit_chance(rival, start + _steps_to(scene, scene.entrances, start))
        told.rival_aim[slot] = _hit_chance(rival, start + _steps_to(scene, scene.chips, start))
        told.settlement_likely += told.rival_aim[slot] * (1.0 - told.settlement_likely)
        told.rival_finish[slot] = ramp(
            (scene.beach - player.space) * rival.per_space - rival.longest + 1, 3.0
        )
        rival_finish = max(rival_finish, theirs + rules.bonus[slot + 1] * (slot + 2 < view.players))
        total += theirs
        if theirs == most:
            scene.best, most = slot, most + 1
    told.best_gap, told.best_gap_near = told.rival_gap[scene.best], told.rival_gap_near[scene.best]
    told.best_cards = told.rival_cards[scene.best]
    told.points_over_mean = clamp(0.2 * (mine - total / scene.rival_count), -4.0, 4.0)
    margin = mine + rules.goal_chip + rules.bonus[0] - rival_finish + 0.5
    scene.finish_wins = squash(2.0 * margin)
    told.finish_margin = squash(0.3 * margin)


@kernel
def _read_standing(view: View, scene: _Scene, told: Standing) -> None:
    me, per_space, ahead = view.seats[view.seat], scene.per_space, points_ahead(view)
    to_go, front_to_go = (scene.beach - me.space) * per_space, (scene.beach - front(view)) * per_space
    told.decision[view.decision] = told.rank[me.rank] = 1.0
    told.three_players, told.five_players = view.players == 3, view.players == 5
    told.first_round, told.early = view.round == 1, ramp(view.round, 6.0)
    told.overdue = squash(0.2 * rounds_overdue(view, 1.0 / per_space, scene.beach))
    told.last_round, told.last = is_last_round(view), me.rank == view.players - 1
    told.due, told.settlements = 0.4 * min(view.due, 10), 0.7 * min(max(view.settlements - 1, 0), 4)
    told.to_go = min(0.06 * to_go, 4.0) - 1.2
    told.near_beach[0], told.near_beach[1] = 1.5 * ramp(to_go, 16.0), 1.5 * ramp(to_go, 7.0)
    for index in range(3):
        told.front_near_beach[index] = 1.5 * ramp(front_to_go, 20.0 / (1 << index))
    told.goal_known = view.tiles_to_come <= 1
    terrain, scene.wolf_loss = view.spaces[me.space].terrain, min(wolf_loss(view, view.seat), 6)
    told.village, told.swamp, told.wolf_loss = terrain == VILLAGE, terrain == SWAMP, 0.5 * scene.wolf_loss
    told.near_river, told.near_shortcut = (
        _near(scene, scene.banks, me.space),
        _near(scene, scene.entrances, me.space),
    )
    told.near_unlaid = ramp((view.space_count - me.space) * per_space, 8.0)
    told.points_ahead, told.points_ahead_near = clamp(0.2 * ahead, -4.0, 4.0), squash(0.5 * ahead)
    told.points_ahead_late = 1.5 * squash(ahead / (2.0 + 0.3 * max(front_to_go, 0.0)))
    told.finish_wins = scene.finish_wins * told.near_beach[1]
    chips, slot = scene.chips, 0
    while chips:
        at = scene.rear + lowest_bit(chips)
        chips &= chips - 1
        value = 0.4 * min(view.spaces[at].chip, 8)
        told.chips_behind += value * (at < me.space)
        told.chips_ahead += value * (at > me.space)
        if at > me.space and slot < CHIPS:
            told.chip[slot], told.chip_near[slot] = value, ramp((at - me.space) * per_space, 8.0)
            told.chip_contested[slot] = _contest(scene, at)
            slot += 1
    gold = unseen = dealt = 0
    for index, kind in enumerate(view.settings.kinds):
        count = unseen_cards(view, index)
        unseen, gold = unseen + count, gold + count * (kind.colour == GOLD)
        dealt += kind.count * (kind.colour == GOLD)
    told.deck_gold = 5.0 * (gold / max(unseen, 1) - dealt / view.settings.card_count)


@inline
def _count_colour(view: View, option: Option, colour: int, counted: _Colour) -> None:
    """What an option leaves of it."""
    rules, room, sums = view.settings, view.settings.max_play, 1
    left = cards = pips = burst = 0
    for index in range(rules.first_kind[colour + 1] - 1, rules.first_kind[colour] - 1, -1):
        left, value = view.hand[index] - option.counts[index], rules.kinds[index].value
        used, sums = min(left, room), add_cards(view, sums, left, value)
        cards, pips, burst, room = cards + left, pips + left * value, burst + used * value, room - used
    counted.cards, counted.pips, counted.burst, counted.sums = cards, pips, burst, sums
    counted.lowest, counted.others, counted.has = 0.5 * min(left, 8), 0.5 * min(cards - left, 8), cards > 0


@inline
def _helpful_cards(view: View, left: _Cards, gap: int) -> int:
    """How many of the game's cards would complete a play of this length."""
    helpful = 0
    for kind in view.settings.kinds:
        helpful += (
            kind.count
            * (kind.value <= gap)
            * (left.colours[kind.colour].sums >> max(gap - kind.value, 0) & 1)
        )
    return helpful


@kernel
def _describe_cards(
    view: View, scene: _Scene, held: _Cards, option: Option, space: int, drawn: int, told: Holding
) -> None:
    """Those that an option leaves, seen from a space."""
    rules, terrain, per_space = view.settings, terrain_at(view, space), scene.per_space
    slowed = rules.swamp_divisor if terrain == SWAMP else 1
    steps, left = _steps_to(scene, scene.chips, space), scratch(_Cards)
    gap = min(steps * slowed, LONGEST_SUM + 1)
    assign(left, held)
    first, end = (0, 3) if option.colour == MIXED else (option.colour, min(option.colour + 1, 3))
    for colour in range(first, end):
        _count_colour(view, option, colour, left.colours[colour])
    cards = pips = burst = sums = 0
    for colour in range(3):
        counted = left.colours[colour]
        told.lowest[colour], told.others[colour], told.has[colour] = (
            counted.lowest,
            counted.others,
            counted.has,
        )
        cards, pips, burst, sums = (
            cards + counted.cards,
            pips + counted.pips,
            max(burst, counted.burst),
            sums | counted.sums,
        )
    told.hits_chip_cheaply = left.colours[scene.cheapest].sums >> gap & 1
    if terrain == VILLAGE:
        burst, sums = (
            max(burst, pips * rules.max_play // max(cards, rules.max_play)),
            sums_left(view, option, True),
        )
    elif terrain == SWAMP:
        burst //= slowed
    told.cards, told.few_cards = 0.3 * min(cards + drawn, 16) - 1.2, ramp(cards + drawn, 4.0)
    told.pips, told.burst = min(0.3 * pips * per_space, 5.0) - 1.0, min(0.5 * burst * per_space, 5.0) - 1.0
    told.burst_passes = squash((space + burst - scene.rivals[0].space) * per_space - scene.rivals[0].longest)
    if steps < _SIGHT and sums >> gap & 1:
        told.hits_chip, told.hits_chip_value = 1.0, 0.4 * min(view.spaces[space + steps].chip, 8)
    elif steps < _SIGHT and drawn:
        told.may_draw_a_hit = squash(2.0 * drawn * _helpful_cards(view, left, gap) / rules.card_count)
    if slowed == 1:
        chips = _beyond(scene, scene.chips, space)
        told.hits_later_chip = sums & chips & (chips - 1) != 0
        told.hits_shortcut = sums & _beyond(scene, scene.entrances, space) != 0
        told.hits_village = sums & _beyond(scene, scene.villages, space) != 0
    short = (scene.beach - space - burst) * per_space
    told.hits_beach, told.nears_beach = short <= 0, ramp(short - 0.4 * drawn + 0.5, 3.0)
    told.river_squeeze = (
        0.5 * clamp(cards + drawn + 1 - rules.river_limit, 0, 8) * _near(scene, scene.banks, space)
    )


@inline
def _guess_tile(view: View, unlaid: Unlaid, scene: _Scene, space: int, told: Place) -> None:
    guess, share = guess_space(view, unlaid, space), 1.0 / unlaid.tile_count
    told.unlaid, told.river = 1.0, max(told.river, share * guess.rivers)
    told.shortcut = min(0.5 * share * guess.shortcuts * scene.per_space, 4.0)
    told.has_chip = share * tiles_with(guess, MAP) * (unlaid.new_chip > 0)
    told.new_chip = told.has_chip * 0.5 * min(unlaid.new_chip, 8.0)
    told.village, told.swamp = share * tiles_with(guess, VILLAGE), share * tiles_with(guess, SWAMP)
    told.wolf_loss = 0.7 * scene.wolf_loss * share * tiles_with(guess, WOLF)


@kernel
def _describe_place(
    view: View, unlaid: Unlaid, scene: _Scene, space: int, distance: int, told: Place
) -> None:
    start, per_space = view.seats[view.seat].space, scene.per_space
    terrain, chip, moved = terrain_at(view, space), chip_at(view, space), space > start
    told.advance = min(0.4 * (space - start) * per_space, 5.0)
    told.shortcut = clamp(0.5 * (space - start - distance) * per_space, 0.0, 4.0)
    told.chip, told.has_chip, told.river = 0.5 * min(chip, 8), chip > 0, crosses_river(view, space)
    told.village, told.swamp, told.beach = terrain == VILLAGE, terrain == SWAMP, terrain == BEACH
    told.wolf_loss = 0.7 * scene.wolf_loss * ((terrain == WOLF) & moved)
    told.wins_on_beach = told.beach * scene.finish_wins
    if terrain == UNLAID:
        _guess_tile(view, unlaid, scene, space, told)
    told.occupied = moved and space < view.space_count and view.spaces[space].occupied
    told.near_beach = 1.5 * ramp((scene.beach - space) * per_space, 8.0)
    told.near_unlaid = ramp((view.space_count - space) * per_space, 5.0)
    told.near_river, told.near_shortcut = (
        _near(scene, scene.banks, space),
        _near(scene, scene.entrances, space),
    )
    steps = _steps_to(scene, scene.chips, space)
    if steps < _SIGHT:
        told.near_chip, told.next_chip = (
            ramp(steps * per_space, 7.0),
            0.4 * min(view.spaces[space + steps].chip, 8),
        )
        told.next_chip_contested = _contest(scene, space + steps)
    first = last = 1.0
    for slot, rival in enumerate(scene.rivals):
        lead = (space - rival.space) * rival.per_space
        stays = (lead > 0) * (0.5 + 0.5 * squash(1.5 * (lead - rival.usual)))
        told.ahead[slot], told.lead[slot], told.stays_ahead[slot] = (
            lead > 0,
            clamp(0.3 * lead, -2.0, 2.5),
            stays,
        )
        told.out_of_reach[slot] = clamp(0.5 * (lead - rival.longest) + 0.5, 0.0, 1.0)
        first, last = first * stays, last * (1.0 - stays)
        if chip:
            hit = _hit_chance(rival, space)
            told.taken_first += hit * rival.earlier * (1.0 - told.taken_first)
            told.bumps_rival += hit * (1 - rival.earlier) * (1.0 - told.bumps_rival)
    told.stays_first, told.stays_last = 1.5 * first, last
    told.stays_ahead_of_best = told.stays_ahead[scene.best]
    passed = _beyond(scene, scene.chips, start) & ((1 << min(space - start, _SIGHT)) - 1)
    while passed:
        at = start + lowest_bit(passed)
        passed &= passed - 1
        value = swept = 0.5 * min(view.spaces[at].chip, 8)
        for rival in scene.rivals:
            if rival.space < at:
                swept *= rival.earlier * ramp((at - rival.space) * rival.per_space, rival.longest + 0.5)
        told.chips_passed, told.chips_swept = told.chips_passed + value, told.chips_swept + swept


@inline
def _describe_box(view: View, option: Option, told: Choice) -> None:
    kept = view.due - option.cards
    told.boxed, told.kept = 0.6 * min(option.cards, 10), 0.6 * min(kept, 10)
    told.boxes_all, told.boxes_none = kept == 0, option.cards == 0
    for index in range(4):
        told.hand_below[index] = 0.5 * max(2 * index + 2 - view.seats[view.seat].hand_size - kept, 0)
    told.points_ahead = 1.5 * squash(0.4 * (points_ahead(view) + option.cards))


@kernel
def _describe(
    view: View,
    options: Records[Option],
    standing: Standing,
    choices: Records[Choice],
    rng: Rng,
    workspace: int,
) -> int:
    rules, me = view.settings, view.seats[view.seat]
    scene, held, described = scratch(_Scene), scratch(_Cards), scratch(_Described)
    unlaid = unlaid_of(view, workspace)
    _read_course(view, unlaid, scene, standing)
    _read_rivals(view, scene, standing)
    _read_standing(view, scene, standing)
    held.count = 3
    for colour in range(3):
        _count_colour(view, rules.camp, colour, held.colours[colour])
    _describe_cards(view, scene, held, rules.camp, me.space, 0, standing.hand)
    for index, option in enumerate(options):
        told = choices[index]
        clear(told)
        told.index = index
        if view.decision == BOX:
            _describe_box(view, option, told)
            continue
        space, slot, drawn = landing(view, option), option.distance, drawable(view, option.refill)
        if slot < _DISTANCES and described.by_distance[slot]:
            assign(told.place, choices[described.by_distance[slot] - 1].place)
        else:
            _describe_place(view, unlaid, scene, space, option.distance, told.place)
            if slot < _DISTANCES:
                described.by_distance[slot] = index + 1
        _describe_cards(view, scene, held, option, space, drawn, told.left)
        told.camp, told.mixed = option.colour == CAMP, option.colour == MIXED
        told.cards, told.refill = 0.5 * min(option.cards, 8), 0.5 * min(drawn, 8)
        told.pips = min(0.4 * option.total * scene.per_space, 5.0)
        told.river_loss = (
            told.place.river * 0.5 * clamp(me.hand_size - option.cards + 1 - rules.river_limit, 0, 8)
        )
    return len(options)


FEATURES: Final = Features(
    Standing, Choice, _describe, lambda settings, players: Unlaid(), usual_games=200_000, curiosity=0.08
)
