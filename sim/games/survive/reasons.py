"""What a plan of Survive does, as far as its player can tell before a tile is turned or the die rolled."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from typing import Final, cast

from ...engine.guide import Reason
from ...words import listed
from . import state as s
from .helpers import back_chance, distance, expected_value, in_reach
from .pieces import controlled_by, move_creature
from .state import Option, State, View

_HUNTERS: Final = {s.SWIMMING: (s.SERPENT, s.SHARK), s.ABOARD: (s.SERPENT, s.WHALE)}
_OWN_MOVES: Final = (s.TILE, s.TARGET, s.MOVE, s.RESCUE)
_RIVAL_WORTH: Final = 1.5  # beside the values of one's own
_RIVAL_SHARE: Final = 0.5  # of its value, if that is open
_NUMBERS: Final = ("none", "one", "two", "three", "four", "five", "six")
_Fact = tuple[float, str, int]  # a weight for each point at stake, words with {} for an explorer, and which


def ruinous(before: View, taken: Sequence[Option], after: View) -> bool:
    """Whether it throws explorers of one's own to a creature, and none of a rival's with them."""
    if before.decision == s.CREATURE:
        owners = {before.explorers[each].owner for each in _prey(before, before.rolled, taken[0].target)}
        return owners == {before.seat}
    if before.decision not in _OWN_MOVES:
        return False
    lost = [
        now.groups[s.LOST] != was.groups[s.LOST] for was, now in zip(before.seats, after.seats, strict=True)
    ]
    return lost[before.seat] and sum(lost) == 1


def _prey(view: View, kind: int, at: int) -> list[int]:
    if not (view.hexes[at].swimmers or view.hexes[at].boat != s.NONE):
        return []
    return [
        n for n, one in enumerate(view.explorers) if one.hex == at and kind in _HUNTERS.get(one.place, ())
    ]


def reasons(before: View, taken: Sequence[Option], after: View) -> Iterator[Reason]:
    """Explorers who fare alike share a reason."""
    facts: dict[tuple[float, str], list[int]] = {}
    for weight, words, explorer in _facts(before, taken, after):
        facts.setdefault((weight, words), []).append(explorer)
    for (weight, words), explorers in facts.items():
        if explorers == [s.NONE]:
            yield weight, words
            continue
        own = [each for each in explorers if before.explorers[each].owner == before.seat]
        rivals = [each for each in explorers if each not in own]
        worth = sum(expected_value(before, each) for each in own)
        worth += sum(_rival_worth(before, each) for each in rivals)
        yield (
            weight * worth,
            words.format(listed([*_by_value(before, own, "your"), *_theirs(before, rivals)])),
        )


def _rival_worth(view: View, explorer: int) -> float:
    return _RIVAL_SHARE * view.value[explorer] if view.settings.open_values else _RIVAL_WORTH


def _several(count: int) -> str:
    """In words, since digits are values."""
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def _by_value(view: View, explorers: list[int], whose: str) -> list[str]:
    values = Counter(sorted((view.value[each] for each in explorers), reverse=True))
    forgotten = values.pop(s.UNKNOWN, 0)
    names = [str(value) if count == 1 else f"{_several(count)} {value}s" for value, count in values.items()]
    names[:1] = [f"{whose} {name}" for name in names[:1]]
    return names + [f"{_several(forgotten)} of yours of forgotten value"] * bool(forgotten)


def _theirs(view: View, explorers: list[int]) -> list[str]:
    owners = Counter(view.explorers[each].owner for each in explorers)
    if view.settings.open_values:
        groups = {seat: [n for n in explorers if view.explorers[n].owner == seat] for seat in sorted(owners)}
        return [name for seat, some in groups.items() for name in _by_value(view, some, f"seat {seat + 1}'s")]
    return [f"{_several(count)} of seat {seat + 1}'s" for seat, count in sorted(owners.items())]


def _facts(before: View, taken: Sequence[Option], after: View) -> Iterable[_Fact]:
    option = taken[-1]
    if before.decision in (s.PICK, s.PLACE):
        return _of_place(before, option)
    if before.decision == s.MOOR:
        return _of_berth(before, option.target)
    if before.decision == s.SINK:
        return _of_sinking(before, option.target)
    if before.decision == s.CREATURE:
        return _of_creature(before, option)
    if before.decision == s.REPEL:
        words = "leaves {} to the " if option.action == s.PASS else "saves {} from the "
        prey = _prey(before, before.rolled, before.focus)
        return [(1, words + s.CREATURES[before.rolled], each) for each in prey]
    return [*_of_moves(before, after), *_of_boats(before, after), *_of_threats(before, after, standing=True)]


def _hexes(count: int) -> str:
    return f"{count} hex{'' if count == 1 else 'es'}"


def _of_place(view: View, option: Option) -> Iterator[_Fact]:
    here = view.hexes[option.target]
    sinks = {s.BEACH: "first", s.FOREST: "after the beaches", s.MOUNTAIN: "last"}[here.terrain]
    coast = any(view.hexes[at].terrain == s.SEA and not view.hexes[at].inland for at in here.neighbours)
    where = f"{'on the coast' if coast else 'inland'} {_hexes(here.exit_distance)} from an exit"
    yield 3, f"puts your {option.value} {where}", s.NONE
    yield 2, f"takes a {s.TERRAINS[here.terrain]} that sinks {sinks}", s.NONE


def _beside(view: View, at: int, *places: int) -> list[int]:
    return [
        n for n, one in enumerate(view.explorers) if one.place in places and distance(view, one.hex, at) == 1
    ]


def _of_berth(view: View, at: int) -> Iterator[_Fact]:
    yield from ((1, "can be boarded by {}", each) for each in _beside(view, at, s.ON_LAND))
    yield 1, f"is {_hexes(view.hexes[at].exit_distance)} from an exit", s.NONE


def _of_sinking(view: View, at: int) -> Iterator[_Fact]:
    standing = [n for n, one in enumerate(view.explorers) if (one.place, one.hex) == (s.ON_LAND, at)]
    yield from ((1, "drops {} into the sea", each) for each in standing)
    if not standing:
        yield 1, "drops nobody into the sea", s.NONE
    if back_chance(view, view.hexes[at].terrain, s.WHIRLPOOL) > 0:
        for each in _beside(view, at, s.SWIMMING, s.ABOARD):
            yield 0.5, "may open a whirlpool beside {}", each


def _of_creature(view: View, option: Option) -> Iterator[_Fact]:
    if option.action == s.PASS:
        return
    prey = _prey(view, view.rolled, option.target)
    words = "capsizes {}" if view.rolled == s.WHALE else "attacks {}"
    yield from ((3, words, each) for each in prey)
    move_creature(moved := cast(State, copy(view)), option.piece, option.target)
    threats = [fact for fact in _of_threats(view, moved, standing=False) if fact[2] not in prey]
    yield from threats or [(1, "puts nobody new in danger", s.NONE)] * (not prey)


def _hunter(view: View, explorer: int) -> int | None:
    one = view.explorers[explorer]
    kinds = (kind for kind in _HUNTERS.get(one.place, ()) if view.settings.die[kind])
    return next((kind for kind in kinds if in_reach(view, kind, one.hex)), None)


def _of_threats(before: View, after: View, standing: bool) -> Iterator[_Fact]:
    """With `standing`, also those to one's own that were there already."""
    for each, one in enumerate(after.explorers):
        was, now, own = _hunter(before, each), _hunter(after, each), one.owner == before.seat
        if now is not None and (was != now or (own and standing)):
            yield 0.8, f"{'leaves' if own else 'puts'} {{}} in a {s.CREATURES[now]}'s reach", each
        elif now is None and was is not None and own and one.place < s.SAFE:
            yield 0.8, f"gets {{}} out of a {s.CREATURES[was]}'s reach", each


def _of_moves(before: View, after: View) -> Iterator[_Fact]:
    for each, (was, now) in enumerate(zip(before.explorers, after.explorers, strict=True)):
        here = after.hexes[now.hex]
        if (was.place, was.hex) == (now.place, now.hex):
            continue
        if now.place == s.LOST:
            creature = "serpent" if here.creatures[s.SERPENT] else "shark"
            yield 4, f"{'loses' if now.owner == before.seat else 'feeds'} {{}} to the {creature}", each
        elif now.owner != before.seat:
            if (was.place, now.place) == (s.ABOARD, s.SWIMMING):
                yield 1, "capsizes {}", each
            elif before.decision == s.RESCUE:
                yield 1, "gives a seat to {}", each
        elif now.place == s.SAFE:
            yield 3, "saves {}", each
        elif now.place == s.ABOARD and was.place != s.ABOARD:
            yield 2, f"gets {{}} into a boat that {_controller(after, here.boat, before.seat)}", each
        elif now.place == s.SWIMMING and was.place != s.SWIMMING:
            yield 0.9, f"puts {{}} in the water {_to_exit(here)}", each
        elif now.place == s.ON_LAND and here.seat_sides and not before.hexes[was.hex].seat_sides:
            yield 0.9, "brings {} beside a boat with room", each
        elif now.place == s.ON_LAND and here.terrain > before.hexes[was.hex].terrain:
            yield 0.6, f"gets {{}} onto a {s.TERRAINS[here.terrain]}", each
        elif here.exit_distance != before.hexes[was.hex].exit_distance:
            away = here.exit_distance
            if away > before.hexes[was.hex].exit_distance:
                yield 0.7, "takes {} further from an exit", each
            else:
                yield 0.7, f"brings {{}} {f'within {_hexes(away)} of' if away else 'to'} an exit", each


def _to_exit(here: s.Hex) -> str:
    return f"{_hexes(here.exit_distance)} from an exit" if here.exit_distance else "at an exit"


def _controller(view: View, boat: int, seat: int) -> str:
    seats = [other for other in range(view.players) if controlled_by(view.boats[boat], other)]
    rivals = listed([f"seat {other + 1}" for other in seats if other != seat])
    if seat in seats:
        return f"you control with {rivals}" if rivals else "you control"
    return f"{rivals} control{'s' * (len(seats) == 1)}"


def _of_boats(before: View, after: View) -> Iterator[_Fact]:
    """What a turn does for those who stay where they are on land."""
    for each, (was, now) in enumerate(zip(before.explorers, after.explorers, strict=True)):
        if was.place == now.place == s.ON_LAND and was.hex == now.hex:
            had, has = (bool(view.hexes[now.hex].seat_sides) for view in (before, after))
            if has and not had and now.owner == before.seat:
                yield 0.7, "brings a boat beside {}", each
            elif had and not has and now.owner != before.seat:
                yield 0.5, "leaves no boat beside {}", each
