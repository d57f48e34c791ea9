"""A slow, obvious Gisborne, written from the rules page. It shares nothing with the engine but the settings.

A card is `(colour, value)`; a play is a sorted tuple of cards, and camp is the empty one. `run` yields
`(seat, decision, options)` and is sent the choice. `chance` picks one of the cards, tiles or chips left,
and draws lots.
"""

from collections import Counter

COLOURS = ("bronze", "silver", "gold")
CAMP = ()


class Twin:
    def __init__(self, settings, players, chance):
        self.settings, self.chance, self.seats = settings, chance, range(players)
        self.deck = [
            (name, value)
            for name in COLOURS
            for colour in [getattr(settings.cards, name)]
            for value, count in zip(colour.values, colour.counts, strict=True)
            for _ in range(count)
        ]
        self.discards = []
        self.hands = [[] for _ in self.seats]
        self.boxes = [[] for _ in self.seats]
        self.chips = [[] for _ in self.seats]
        self.pawns = [0 for _ in self.seats]
        self.arrivals = []  # on the beach
        self.jetty = list(self.seats)  # from front to back
        self.course = ["jetty"]
        self.rivers = []  # for each, the space just behind it
        self.lying = {}  # space -> chip
        self.unlaid = list(settings.course.tiles)
        self.stack = list(settings.chips.stack)
        self.beach = None
        self.settlements = 0
        self.counters = Counter()
        self.truncated = False

    def run(self):
        self.lay(self.settings.course.start)
        self.lying[self.course.index("M")] = self.settings.chips.start
        for seat, extra in zip(self.seats, [*self.settings.extra_cards, *[0] * 5], strict=False):
            self.draw(self.hands[seat], self.settings.start_hand + extra)
        if self.settings.jetty_order != "seat":
            self.jetty = self.chance.lots(self.jetty)
        while not self.arrivals and self.counters["rounds"] < self.settings.max_rounds:
            self.counters["rounds"] += 1
            plays = []
            for seat in self.seats:
                plays.append((yield seat, "play", self.plays(seat)))
            waiting = [seat for seat in self.seats if self.pawns[seat] == 0]
            if self.settings.jetty_order == "shortest" and len(waiting) > 1:
                distances = {seat: self.distance(seat, plays[seat]) for seat in waiting}
                self.jetty = sorted(self.chance.lots(waiting), key=distances.get)
            for seat in self.order():
                yield from self.turn(seat, plays[seat])
            while self.settlements:
                yield from self.settle()
                self.settlements -= 1
        self.truncated = not self.arrivals

    def order(self):
        def behind(seat):
            if self.pawns[seat] == 0:
                return 0, self.jetty.index(seat)
            return -self.pawns[seat], -self.arrivals.index(seat) if seat in self.arrivals else 0

        return sorted(self.seats, key=behind)

    def plays(self, seat):
        most = self.settings.max_play
        held = Counter(self.hands[seat])
        plays = {CAMP}
        for _ in range(most):
            plays |= {
                tuple(sorted((*play, card)))
                for play in plays
                for card in held
                if play.count(card) < held[card]
            }
        if self.course[self.pawns[seat]] == "V":
            return plays
        return {play for play in plays if len({colour for colour, _ in play}) <= 1}

    def distance(self, seat, play):
        total = sum(value for _, value in play)
        return total // self.settings.swamp_divisor if self.course[self.pawns[seat]] == "S" else total

    def refill(self, seat, play):
        if play == CAMP:
            return self.settings.camp_refill
        if self.course[self.pawns[seat]] == "V":
            return self.settings.village_refill
        return getattr(self.settings.cards, play[0][0]).refill

    def turn(self, seat, play):
        hand, refill, distance = self.hands[seat], self.refill(seat, play), self.distance(seat, play)
        self.counters["camps"] += play == CAMP
        for card in play:
            hand.remove(card)
            self.discards.append(card)
        if distance:
            start = self.pawns[seat]
            self.move(seat, distance)
            if any(start <= river < self.pawns[seat] for river in self.rivers):
                while len(hand) + 1 > self.settings.river_limit:
                    card = yield seat, "discard", set(hand)
                    hand.remove(card)
                    self.discards.append(card)
                    self.counters["river_discards"] += 1
            self.arrive(seat)
        self.draw(hand, refill)

    def move(self, seat, distance):
        space = self.pawns[seat] + distance
        while True:
            while space >= len(self.course) and self.beach is None:
                self.lay_next()
            if self.beach is not None and space >= self.beach:
                space = self.beach
                self.arrivals.append(seat)
                break
            if space in self.pawns:
                space += 1
                self.counters["bumps"] += 1
            elif self.course[space] == ">":
                space = self.course.index("<", space)
                self.counters["shortcuts"] += 1
            else:
                break
        self.pawns[seat] = space

    def lay(self, tile):
        for letter in tile:
            if letter == "|":
                self.rivers.append(len(self.course) - 1)
            else:
                self.course.append(letter)

    def lay_next(self):
        first = len(self.course)
        is_goal = len(self.unlaid) == self.settings.course.removed
        tile = self.settings.course.goal if is_goal else self.chance.tile(self.unlaid)
        self.lay(tile)
        if "M" in tile and self.stack:
            chip = self.lying[self.course.index("M", first)] = self.chance.chip(self.stack)
            self.stack.remove(chip)
        if is_goal:
            self.beach = len(self.course)
            self.course.append("beach")
            self.lying[self.beach] = self.settings.chips.goal
        else:
            self.unlaid.remove(tile)

    def arrive(self, seat):
        chips, space = self.chips[seat], self.pawns[seat]
        for passed in sorted(self.lying):
            if passed < min(self.pawns):
                chips.append(self.lying.pop(passed))
                self.counters["chips_passed"] += 1
                self.settlements += self.settings.passed_chip_settles
        if space in self.lying:
            chips.append(self.lying.pop(space))
            self.counters["chips_landed"] += 1
            self.settlements += 1
        if self.course[space] == "W" and chips:
            if self.settings.wolf_takes == "latest":
                chips.pop()
            else:
                chips.remove(min(chips) if self.settings.wolf_takes == "lowest" else max(chips))
            self.counters["chips_lost"] += 1

    def settle(self):
        order = self.order()
        for seat, bonus in zip(order, self.settings.bonus[len(order)], strict=True):
            due = min(bonus, len(self.deck) + len(self.discards))
            boxed = 0 if seat == order[-1] else (yield seat, "box", set(range(due + 1)))
            self.draw(self.boxes[seat], boxed)
            self.draw(self.hands[seat], due - boxed)
            self.counters["cards_boxed"] += boxed

    def draw(self, pile, cards):
        for _ in range(cards):
            if not self.deck and self.discards:
                self.deck, self.discards = self.discards, []
                self.counters["reshuffles"] += 1
            if self.deck:
                card = self.chance.card(self.deck)
                self.deck.remove(card)
                pile.append(card)

    def scores(self):
        handicap = [*self.settings.handicap, *[0] * len(self.seats)]
        return [sum(self.chips[seat]) + len(self.boxes[seat]) + handicap[seat] for seat in self.seats]

    def winners(self):
        return [max(self.order(), key=self.scores().__getitem__)]
