"""Tips on the moves of a turn."""

from __future__ import annotations

from functools import partial
from typing import Any

from ....kernels.kernel import inline, kernel
from ....policies.tips import number, tip
from ..helpers import distance
from ..state import (
    ABOARD,
    BEACH,
    BOARD,
    DIVE,
    FOREST,
    JUMP,
    LAND,
    MOUNTAIN,
    NONE,
    PASS,
    ROW,
    SEA,
    SERPENT,
    SHARK,
    SIDES,
    SWIM,
    WALK,
    WHALE,
    Option,
    View,
)
from .sight import (
    FIRST,
    SECOND,
    best_waiting,
    boards,
    ends_aboard,
    ends_swimming,
    is_deadly,
    is_progress,
    meets_creature,
    own_at,
    points_moved,
    steps_gained,
    steps_to_exit,
    steps_to_free_seat,
    value_of,
    within_reach,
)

move = partial(tip, "survive", "move")


@inline
def _worth_if(view: View, option: Option, fits: bool, least: int) -> int:
    points = points_moved(view, option) if fits else 0
    return points if points >= least else 0


@inline
def _ends_afloat(view: View, option: Option) -> bool:
    return ends_swimming(option) or ends_aboard(view, option)


@inline
def _steps_after(view: View, option: Option) -> int:
    return 0 if option.action == LAND else steps_to_exit(view, option.target)


@inline
def _would_control(view: View, option: Option) -> bool:
    boat = view.boats[view.hexes[option.target].boat]
    most = 0
    for seat in range(view.players):
        most = max(most, boat.crew[seat])
    return bool(boat.crew[view.seat] + 1 >= most)


@kernel
def _can_row_on(view: View, at: int, steps: int) -> bool:
    for side in range(SIDES):
        to = view.hexes[at].neighbours[side]
        is_open = view.hexes[to].terrain == SEA and view.hexes[to].boat == NONE
        if is_open and steps_to_exit(view, to) < steps and not is_deadly(view, to, WHALE):
            return True
    return False


@inline
def _tiles_left(view: View) -> int:
    tiles: int = view.tiles_left[BEACH] + view.tiles_left[FOREST] + view.tiles_left[MOUNTAIN]
    return tiles


@move(value=number(1))
def land(view: View, option: Option, n: Any) -> float:
    """Land an explorer worth {value} or more, highest first."""
    return _worth_if(view, option, option.action == LAND, n.value)


@move()
def advance_your_best(view: View, option: Option, n: Any) -> float:
    """Advance your richest explorer or boat."""
    return points_moved(view, option) if is_progress(view, option) else 0


@move(points=number(1))
def advance_near_and_dear(view: View, option: Option, n: Any) -> float:
    """Advance the explorer or boat worth most: its value, less {points} per step then left to an exit."""
    points = points_moved(view, option) if is_progress(view, option) else 0
    return FIRST + points - n.points * _steps_after(view, option) if points else 0.0


@move(points=number(2))
def advance_the_nearest(view: View, option: Option, n: Any) -> float:
    """Advance whatever has {points point} or more and will end nearest an exit; of equals, the richest."""
    points = points_moved(view, option) if is_progress(view, option) else 0
    return FIRST - SECOND * _steps_after(view, option) + points if points >= n.points else 0.0


@move(value=number(1))
def dash_home(view: View, option: Option, n: Any) -> float:
    """Land, or advance by boat, your highest explorer worth {value} or more that can land this turn."""
    if option.action == LAND:
        highest = points_moved(view, option)
    elif ends_aboard(view, option) and is_progress(view, option):
        used_its_swim = option.action == BOARD and view.settings.landing_is_swim
        in_time = _steps_after(view, option) + 2 <= view.moves_left and not used_its_swim
        if option.action == ROW:
            highest = own_at(view, ABOARD, option.origin)[2] * in_time
        else:
            highest = points_moved(view, option) * (in_time and _would_control(view, option))
    else:
        highest = 0
    return highest if highest >= n.value else 0


@move(points=number(2))
def end_out_of_reach(view: View, option: Option, n: Any) -> float:
    """Never use your turn's last move to put {points point} or more afloat within a serpent's reach."""
    exposed = view.moves_left == 1 and _ends_afloat(view, option) and points_moved(view, option) >= n.points
    return not (exposed and within_reach(view, SERPENT, option.target))


@move(points=number(3))
def flee(view: View, option: Option, n: Any) -> float:
    """Row or swim {points point} or more out of a serpent's reach, richest first, onto no creature."""
    if option.action not in (ROW, SWIM) or points_moved(view, option) < n.points:
        return 0
    escapes = within_reach(view, SERPENT, option.origin) and not within_reach(view, SERPENT, option.target)
    return points_moved(view, option) * (escapes and not meets_creature(view, option))


@move(points=number(4))
def let_them_row(view: View, option: Option, n: Any) -> float:
    """Never row a boat that carries a rival, unless it holds {points point} or more of yours."""
    if option.action != ROW:
        return True
    boat = view.boats[option.piece]
    return bool(boat.aboard == boat.crew[view.seat] or points_moved(view, option) >= n.points)


@move(value=number(2))
def land_or_board(view: View, option: Option, n: Any) -> float:
    """Land or board with an explorer worth {value} or more, highest first."""
    fits = option.action == LAND or (boards(option) and not meets_creature(view, option))
    return _worth_if(view, option, fits, n.value)


@move(value=number(5))
def advance_a_treasure(view: View, option: Option, n: Any) -> float:
    """Advance an explorer worth {value} or more, alone or in its boat, highest first."""
    if not is_progress(view, option):
        return 0
    highest = own_at(view, ABOARD, option.origin)[2] if option.action == ROW else points_moved(view, option)
    return highest if highest >= n.value else 0


@move()
def dive_last(view: View, option: Option, n: Any) -> float:
    """If you still have a choice, do not dive."""
    return option.action != DIVE


@move(points=number(1))
def go_by_boat(view: View, option: Option, n: Any) -> float:
    """Land, board or advance a boat, whichever is richest, if that has {points point} or more."""
    fits = (option.action in (ROW, LAND) or boards(option)) and is_progress(view, option)
    return _worth_if(view, option, fits, n.points)


@move(value=number(3))
def board(view: View, option: Option, n: Any) -> float:
    """Board a boat with an explorer worth {value} or more, highest first."""
    return _worth_if(view, option, boards(option) and not meets_creature(view, option), n.value)


@move(value=number(2))
def board_to_control(view: View, option: Option, n: Any) -> float:
    """Board a boat that you will then control, with an explorer worth {value} or more, highest first."""
    fits = boards(option) and not meets_creature(view, option) and _would_control(view, option)
    return _worth_if(view, option, fits, n.value)


@move(value=number(2))
def hitch_a_ride(view: View, option: Option, n: Any) -> float:
    """Board a boat that carries a rival, with an explorer worth {value} or more, highest first."""
    if not boards(option) or meets_creature(view, option):
        return 0
    boat = view.boats[view.hexes[option.target].boat]
    return _worth_if(view, option, boat.aboard > boat.crew[view.seat], n.value)


@move()
def claim_a_boat(view: View, option: Option, n: Any) -> float:
    """Board an empty boat, with your highest explorer that can."""
    fits = boards(option) and view.boats[view.hexes[option.target].boat].aboard == 0
    return points_moved(view, option) if fits and not meets_creature(view, option) else 0


@move(value=number(4), steps=number(1))
def walk_to_a_boat(view: View, option: Option, n: Any) -> float:
    """Walk an explorer worth {value} or more nearer a free seat, to within {steps step}; highest first."""
    if option.action != WALK or points_moved(view, option) < n.value:
        return 0
    steps = steps_to_free_seat(view, option.target)
    fits = steps <= n.steps and steps < steps_to_free_seat(view, option.origin)
    return points_moved(view, option) if fits else 0


@move(value=number(4), steps=number(2))
def fetch_a_boat(view: View, option: Option, n: Any) -> float:
    """Row an empty boat towards your highest waiting explorer within {steps step}, if at least a {value}."""
    if option.action != ROW or view.boats[option.piece].aboard:
        return 0
    explorer = best_waiting(view, option.origin, n.steps)
    if explorer == NONE or value_of(view, explorer) < n.value:
        return 0
    at = view.explorers[explorer].hex
    return value_of(view, explorer) * (distance(view, option.target, at) < distance(view, option.origin, at))


@move(value=number(3))
def swim(view: View, option: Option, n: Any) -> float:
    """Advance by swimming, with an explorer worth {value} or more, highest first."""
    fits = option.action == SWIM and is_progress(view, option)
    return _worth_if(view, option, fits, n.value)


@move()
def keep_out_of_jaws(view: View, option: Option, n: Any) -> float:
    """Never move your explorers onto a creature that would attack them."""
    return not meets_creature(view, option)


@move(points=number(3))
def shun_serpents(view: View, option: Option, n: Any) -> float:
    """Never make a move that ends with {points point} or more afloat within a serpent's reach."""
    exposed = _ends_afloat(view, option) and points_moved(view, option) >= n.points
    return not (exposed and within_reach(view, SERPENT, option.target))


@move(value=number(3))
def shun_sharks(view: View, option: Option, n: Any) -> float:
    """Never dive or swim within reach of a shark or serpent with an explorer worth {value} or more."""
    if not ends_swimming(option) or points_moved(view, option) < n.value:
        return True
    return not (within_reach(view, SERPENT, option.target) or within_reach(view, SHARK, option.target))


@move()
def safest_way(view: View, option: Option, n: Any) -> float:
    """End the move where the fewest kinds of creature threaten the explorer or boat moved."""
    if not _ends_afloat(view, option):
        return 0
    hunter = SHARK if ends_swimming(option) else WHALE
    return -int(within_reach(view, SERPENT, option.target)) - int(within_reach(view, hunter, option.target))


@move(steps=number(3))
def dive_only_near(view: View, option: Option, n: Any) -> float:
    """Never dive into water that is more than {steps step} from an exit."""
    return not (option.action == DIVE and steps_to_exit(view, option.target) > n.steps)


@move(tiles=number(24))
def stay_dry(view: View, option: Option, n: Any) -> float:
    """Never dive while the island has more than {tiles tile}."""
    return not (option.action == DIVE and _tiles_left(view) > n.tiles)


@move(tiles=number(4))
def give_up_the_hopeless(view: View, option: Option, n: Any) -> float:
    """Swim on only if the island still has {tiles tile} for each step to an exit."""
    hopeless = option.action == SWIM and _tiles_left(view) < n.tiles * steps_to_exit(view, option.origin)
    return not hopeless


@move(value=number(1))
def give_up_the_cheap(view: View, option: Option, n: Any) -> float:
    """Never walk, dive or swim with an explorer worth {value} or less."""
    return not (option.action in (WALK, DIVE, SWIM) and points_moved(view, option) <= n.value)


@move(points=number(3))
def go_round(view: View, option: Option, n: Any) -> float:
    """If a boat with {points} or more of your points cannot advance, row it sideways, onto no creature."""
    if option.action != ROW or points_moved(view, option) < n.points or meets_creature(view, option):
        return False
    steps = steps_to_exit(view, option.origin)
    return steps > 0 and steps_gained(view, option) == 0 and not _can_row_on(view, option.origin, steps)


@move()
def strand_rivals(view: View, option: Option, n: Any) -> float:
    """Row an empty boat from beside the island to open water."""
    if option.action != ROW or view.boats[option.piece].aboard:
        return False
    return view.hexes[option.origin].land_sides != 0 and view.hexes[option.target].land_sides == 0


@move()
def never_jump(view: View, option: Option, n: Any) -> float:
    """Never jump out of a boat."""
    return option.action != JUMP


@move()
def stop(view: View, option: Option, n: Any) -> float:
    """End your moves."""
    return option.action == PASS
