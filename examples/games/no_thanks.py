"""No Thanks!, by Thorsten Gimmler. Of the cards 3 to 35, nine are put away unseen.

The top card of the rest is turned up. In turn, a player pays a chip onto it to pass it on, or takes it with
its chips, and then decides first on the next card. Cards count against you, but of a run of consecutive cards
only the lowest does. Each chip counts for you. Players hide their chips, but anyone can keep count, so here
they are in the open.
"""

import meeplecarlo as mc

TITLE = "No Thanks!"
PLAYERS = 3, 4, 5
TAKE, PAY = mc.moves("take the card", "pay a chip")
OPEN_MOVES = True
CARDS = range(3, 36)


class State:
    start_chips = mc.Setting(11, 0, 30, "The chips that each player starts with.")
    first_chips = mc.Setting(0, 0, 10, "More chips for the first player.")
    last_chips = mc.Setting(0, 0, 10, "More chips for the last player.")
    left_out = mc.Setting(9, 0, 32, "The cards that are put away unseen.")

    deck = mc.Deck(CARDS, "Still to be turned up.", seen_by="nobody", full=True)
    box = mc.Pile(CARDS, "The cards that were put away.", seen_by="nobody")
    card = mc.Number("The card on offer.")
    pot = mc.Number("The chips on it.", low=0)
    chips = mc.Number("Chips held.", per_seat=True, low=0)
    taken = mc.Pile(CARDS, "The cards that a seat has taken.", per_seat=True)
    forced = mc.Number("Cards taken for want of a chip.", counted=True)


def setup(game, rng):
    game.deck.shuffle(rng)
    for _ in range(game.left_out):
        game.box.add(game.deck.draw())
    game.card = game.deck.draw()
    game.chips[:] = game.start_chips
    game.chips[0] += game.first_chips
    game.chips[game.players - 1] += game.last_chips


def options(game, moves):
    moves.add(TAKE)
    if game.chips[game.seat] > 0:
        moves.add(PAY)


def apply(game, move, rng):
    if move.kind == PAY:
        game.chips[game.seat] -= 1
        game.pot += 1
        game.seat = (game.seat + 1) % game.players
        return
    game.forced += game.chips[game.seat] == 0
    game.taken[game.seat].add(game.card)
    game.chips[game.seat] += game.pot
    game.pot = 0
    game.over = not game.deck
    game.card = 0 if game.over else game.deck.draw()


def score(game, seat):
    taken = game.taken[seat]
    points = game.chips[seat]
    for card in taken:
        if card - 1 not in taken:
            points -= card
    return points


def invariants(game):
    dealt = game.players * game.start_chips + game.first_chips + game.last_chips
    assert game.chips.sum() + game.pot == dealt, "chips are neither made nor lost"
    cards = [*game.deck, *game.box, *(card for pile in game.taken for card in pile)]
    assert sorted(cards + [game.card] * (not game.over)) == list(CARDS), "each card is in one place"


def describe(view, move):
    if move.kind == TAKE:
        return f"take the {view.card}" + f" and {view.pot} chip{'s' * (view.pot > 1)}" * (view.pot > 0)
    return None


def picture(game):
    offer = f"On offer: {game.card}. Chips on it: {game.pot}. Cards to come: {len(game.deck)}."
    lines = [] if game.over else [offer]
    for seat, taken in enumerate(game.taken):
        runs = "".join(f"{'-' if card - 1 in taken else ' '}{card}" for card in taken)
        lines.append(f"Seat {seat + 1}: {game.chips[seat]:2} chips |{runs}")
    return lines


def cost(view, seat):
    """The points that the card on offer would add to a seat's cards."""
    below, above = view.card - 1 in view.taken[seat], view.card + 1 in view.taken[seat]
    return (0 if below else view.card) - (view.card + 1 if above else 0)


def suits_a_rival(view):
    for seat in range(view.players):
        if seat != view.seat and (cost(view, seat) <= view.pot + 1 or view.chips[seat] == 0):
            return True
    return False


@mc.heuristic(
    params={
        "thrift": mc.Param(2.2, 0, 4, "What a chip is worth beyond its point, while all cards are to come."),
        "hunger": mc.Param(3.0, 0, 60, "How much more it is worth, divided by the chips held."),
        "nerve": mc.Param(0.2, 0, 1, "For a card that only it wants, the chips a point that it awaits."),
    }
)
def counter(view, move, params):
    """Takes a card once its chips pay for it. It values chips most early on, and when it has few."""
    own, to_come = cost(view, view.seat), view.deck_size / 24
    chip = 1 + to_come * (params.thrift + params.hunger / (1 + view.chips[view.seat]))
    takes = own <= chip * (view.pot + 1)
    if own <= 0 and not suits_a_rival(view):
        takes = view.pot >= params.nerve * view.card
    return (move.kind == TAKE) == takes


@mc.heuristic
def take_runs(view, move, params):
    """Take a card that joins one of your own."""
    return move.kind == TAKE and cost(view, view.seat) <= 0


@mc.heuristic(params={"points": mc.Param(8, 0, 35, whole=True)})
def take_cheap(view, move, params):
    """Take a card that costs at most {points point} more than the chips on it."""
    return move.kind == TAKE and cost(view, view.seat) - view.pot <= params.points


@mc.heuristic(params={"few": mc.Param(2, 0, 10, whole=True), "pot": mc.Param(6, 1, 30, whole=True)})
def refill(view, move, params):
    """With at most {few chip} left, take any card that brings {pot chip}."""
    return move.kind == TAKE and view.chips[view.seat] <= params.few and view.pot >= params.pot


@mc.heuristic(params={"times": mc.Param(3, 1, 10, whole=True)})
def milk(view, move, params):
    """If a card suits only you, pay until it is at most {times} times its chips."""
    only_mine = cost(view, view.seat) <= 0 and not suits_a_rival(view)
    return move.kind == PAY and only_mine and view.card > params.times * view.pot


@mc.heuristic
def pay_on(view, move, params):
    """Pay a chip unless you have a reason to take the card."""
    return move.kind == PAY


TIPS = [take_runs, take_cheap, refill, milk, pay_on]
LEVERS = {
    "The first player starts with one more chip.": {"first_chips": 1},
    "The last player starts with one more chip.": {"last_chips": 1},
    "Everyone starts with 9 chips.": {"start_chips": 9},
    "Put away only five cards.": {"left_out": 5},
}
