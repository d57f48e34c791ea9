"""Gisborne in words and as text."""

from __future__ import annotations

from collections.abc import Iterator

from ...engine import notation
from ...words import counted, listed, seat_name
from .board import SPACES, parse_tile
from .rules import points
from .settings import GisborneSettings
from .state import BEACH, BOX, COLOURS, DISCARD, JETTY, MAP, SWAMP, VILLAGE, WOLF, Event, Option, State, View

_SPACES_TO_A_LINE = 60
_TERRAIN_WORDS = {VILLAGE: "a village", SWAMP: "a swamp", WOLF: "a wolf"}
_PLURALS = {VILLAGE: "villages", SWAMP: "swamps", WOLF: "wolves"}
_RANKS = ("first", "second", "third", "fourth", "fifth")


def cards_in_words(view: View, counts: list[int]) -> str:
    """Such as "bronze 1 1 2 + gold 4"."""
    by_colour: dict[str, list[str]] = {}
    for kind, count in zip(view.settings.kinds, counts, strict=False):
        if count:
            by_colour.setdefault(COLOURS[kind.colour], []).extend([str(kind.value)] * count)
    return " + ".join(" ".join([colour, *values]) for colour, values in by_colour.items())


class Notation(notation.Notation):
    state: State
    settings: GisborneSettings

    def cards(self, counts: list[int]) -> str:
        return cards_in_words(self.state, counts)

    def option(self, option: Option) -> str:
        if self.state.decision == BOX:
            return f"box {option.cards}"
        cards = self.cards(option.counts.tolist())
        return f"discard {cards}" if self.state.decision == DISCARD else cards or "camp"

    def _space(self, at: int) -> str:
        terrain = self.state.spaces[at].terrain
        if terrain in (JETTY, BEACH):
            return "the jetty" if terrain == JETTY else "the beach"
        return f"space {at}" + (f" ({_TERRAIN_WORDS[terrain]})" if terrain in _TERRAIN_WORDS else "")

    def _features(self, spaces: range, rivers: tuple[int, ...]) -> Iterator[str]:
        laid = self.state.spaces
        for at in spaces:
            if laid[at].chip:
                yield f"a {laid[at].chip}-point chip on {at}"
            elif laid[at].terrain == MAP:
                yield f"an empty map space on {at}"
        for terrain, one in _TERRAIN_WORDS.items():
            if places := [str(at) for at in spaces if laid[at].terrain == terrain]:
                yield f"{_PLURALS[terrain] if places[1:] else one} on {listed(places)}"
        yield from (f"a shortcut from {at} to {at + laid[at].shortcut}" for at in spaces if laid[at].shortcut)
        yield from (f"a river after {spaces.start + before - 1}" for before in rivers)

    def _tile(self, index: int, first: int) -> str:
        course = self.settings.course
        tile = parse_tile((course.start, *course.tiles, course.goal)[index])
        spaces, is_goal = range(first, first + len(tile.spaces)), self.state.tiles_to_come == 0
        features = [*self._features(spaces, tile.rivers), *["the beach beyond"] * is_goal]
        where = f"spaces {first} to {spaces[-1]}" if spaces[1:] else f"space {first}"
        extras = f", with {listed(features)}" * bool(features)
        return f"  {'The goal tile' if is_goal else 'A tile'} is laid on {where}{extras}."

    def tie_rule(self, level: list[int]) -> str:
        pawns = self.state.seats
        ranked = sorted(level, key=lambda seat: pawns[seat].rank)
        where = listed(
            [f"{seat_name(seat).lower()} is on {self._space(pawns[seat].space)}" for seat in ranked]
        )
        first, second = (pawns[seat].space for seat in ranked[:2])
        if first == pawns[ranked[-1]].space:
            where = f"they are on {self._space(first)}"
        if first == second:
            why = "came later, which counts as ahead" if first else "is ahead in the jetty's order"
            where += f", where {seat_name(ranked[0]).lower()} {why}"
        return f"the pawn ahead: {where}"

    def progress(self, before: State, seat: int) -> list[str]:
        was, now = before.seats[seat], self.state.seats[seat]
        moved = [f"moves {counted(now.space - was.space, 'space')}"] * (now.space != was.space)
        way = "rises" if now.rank < was.rank else "drops"
        return moved + [f"{way} to {_RANKS[now.rank]} in the race"] * (now.rank != was.rank)

    def arrival(self, seat: int, drawn: int) -> str:
        return f"Ends on {self._space(self.state.seats[seat].space)}, draws {drawn}"

    def hear(self, event: Event, first: int, second: int, third: int) -> str:
        state, who = self.state, seat_name(first)
        match event:
            case Event.ROUND:
                return f"# Round {state.round}"
            case Event.LINE_UP:
                how = "shortest play first" if state.settings.shortest_first else "by lot"
                seats = [str(seat + 1) for seat in state.order[first : state.players]]
                return f"The order on the jetty, {how}: seats {listed(seats)}."
            case Event.CAMP:
                return f"{who} camps."
            case Event.MOVE:
                play, at = state.seats[first].last_play, state.seats[first].space
                cards = self.cards(play.counts.tolist())
                return f"{who} plays {cards} and moves {play.distance} from {self._space(at)}."
            case Event.BUMP:
                return f"  Space {second} is taken: one further."
            case Event.SHORTCUT:
                return f"  Takes the shortcut from {second} to {second + state.spaces[second].shortcut}."
            case Event.LAY:
                return self._tile(first, second)
            case Event.DISCARD:
                return f"  Discards {self.cards([0] * second + [1])} at the river."
            case Event.PASS_CHIP:
                return f"  Is last past the {state.spaces[second].chip}-point chip on {second}, and takes it."
            case Event.TAKE_CHIP:
                return f"  Takes the {state.spaces[second].chip}-point chip."
            case Event.WOLF:
                return f"  Loses a {second}-point chip to the wolf."
            case Event.REFILL:
                hand = self.cards(state.hands[first].tolist()) or "no movement card"
                return f"  {self.arrival(first, second)}, holds {hand}."
            case Event.RESHUFFLE:
                return "  The discard pile is shuffled into a new deck."
            case Event.SETTLEMENT:
                return "Settlement:"
            case Event.BONUS:
                parts = [f"boxes {counted(second, 'card')}"] * (second > 0)
                parts += [f"takes {counted(third, 'card')} in hand"] * (third > 0)
                return f"  {who} {listed(parts) or 'gets nothing'}."
            case Event.END:
                return "# The end" + (": stopped at the limit of rounds" if state.tally.truncated else "")

    def _course(self) -> list[str]:
        """Three rows: the pawns, the spaces with their rivers, and the chips."""
        state, columns, rivers = self.state, [], 0
        for at, space in enumerate(state.spaces):
            columns += [(" ", "|", " ")] * (space.rivers - rivers)
            rivers = space.rivers
            pawns = [str(seat + 1) for seat in range(state.players) if state.seats[seat].space == at]
            pawn = "*" if len(pawns) > 1 else "".join(pawns) or " "
            chip = " " if not space.chip else str(space.chip) if space.chip < 10 else "+"
            columns.append((pawn, (SPACES + "JB")[space.terrain], chip))
        columns += [(" ", "|", " ")] * (state.rivers_laid - rivers)
        lines, first = [], 0
        for start in range(0, len(columns), _SPACES_TO_A_LINE):
            pawn, terrain, chip = map("".join, zip(*columns[start : start + _SPACES_TO_A_LINE], strict=True))
            lines += [f"pawns    {pawn}"] * bool(pawn.strip()) + [f"from {first:<4}{terrain}"]
            lines += [f"chips    {chip}"] * bool(chip.strip())
            first += len(terrain) - terrain.count("|")
        return lines

    def draw(self) -> str:
        state, lines = self.state, self._course()
        for seat in state.order[: state.players]:
            player = state.seats[seat]
            lines.append(
                f"{seat_name(seat)} on {self._space(player.space)}: {counted(points(state, seat), 'point')} "
                f"({player.chip_points} in chips, {player.boxed} boxed), {counted(player.hand_size, 'card')}"
            )
        return "\n".join(line.rstrip() for line in lines)
