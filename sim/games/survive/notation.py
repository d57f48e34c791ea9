"""Survive in words and as text."""

from __future__ import annotations

from collections import Counter

from ...engine import notation
from ...words import counted, listed, seat_name
from . import state as s
from .board import parse_board
from .helpers import volcanoes_to_go
from .settings import SurviveSettings
from .state import Cause, Event, Option, State

# For each kind of move: the verb, and what follows it.
_MOVES = {
    s.WALK: ("walk", "{who} from {origin} to {target}"),
    s.EMBARK: ("embark", "{who} from {origin} into the boat at {target}"),
    s.DIVE: ("dive", "{who} from {origin} into {target}"),
    s.SWIM: ("swim", "{who} from {origin} to {target}"),
    s.BOARD: ("board", "the boat at {origin} with {who}"),
    s.JUMP: ("jump", "{who} out of the boat at {origin}"),
    s.CLIMB: ("climb", "{who} from {origin} onto {target}"),
    s.TRANSFER: ("transfer", "{who} from the boat at {origin} to the boat at {target}"),
    s.LAND: ("land", "{who} from {origin}"),
    s.ROW: ("row", "the boat from {origin} to {target}"),
}
PASSES = {s.TILE: "play no tile", s.MOVE: "stop", s.CREATURE: "move no creature", s.REPEL: "do not repel"}
_BACK_EFFECTS = {
    s.NEW_SHARK: "a shark appears",
    s.NEW_WHALE: "a whale appears",
    s.NEW_BOAT: "a boat appears",
    s.WHIRLPOOL: "a whirlpool",
    s.VOLCANO: "the volcano erupts",
    s.BLANK: "a blank, so nothing happens",
}
ON_BOARD = (s.ON_LAND, s.SWIMMING, s.ABOARD)
_ARRIVALS = {
    s.SAFE: "saves its {}",
    s.LOST: "loses its {}",
    s.ABOARD: "gets its {} aboard",
    s.SWIMMING: "has its {} in the water",
}
_CELL = 6  # characters to a hex
_LEGEND = (
    "b f m: beach, forest, mountain. ~ sea, x exit. S serpent, K shark, W whale.",
    "Digits are explorers, by seat; those in ( ) are in a boat; + stands for more.",
)


def back_name(back: int) -> str:
    return s.BACKS[back].replace("_", "-")


def values_at(state: State, seat: int, *places: int) -> list[int]:
    """Of a seat's explorers in these places, from the lowest."""
    explorers = zip(state.explorers, state.true_value.tolist(), strict=False)
    return sorted(value for one, value in explorers if one.owner == seat and one.place in places)


def stranded(state: State, seat: int) -> list[int]:
    """S16: the values of those whom the end of the game finds on the board. The rules leave them there."""
    return values_at(state, seat, *ON_BOARD) if state.over else []


def last_danger(state: State) -> str:
    return "the volcano" if volcanoes_to_go(state) <= 0 else "the sea"


def _values(values: list[int]) -> str:
    return listed([str(value) for value in sorted(values)])


class Notation(notation.Notation):
    state: State

    def __init__(self, state: State, settings: SurviveSettings) -> None:
        self.state, self.board = state, parse_board(settings.board)

    def hex(self, at: int) -> str:
        return self.board.names[at - 1]

    def _explorer(self, explorer: int, value: int, viewer: int) -> str:
        owner = self.state.explorers[explorer].owner
        whose = "the" if owner == viewer else f"{seat_name(owner).lower()}'s"
        return f"{whose} {'explorer' if value == s.UNKNOWN else value}"

    def _choice(self, action: int, value: int, piece: int, target: int) -> tuple[str, str]:
        """A verb and its object, for the decisions that move a piece."""
        state = self.state
        if state.decision == s.CREATURE or state.tile >= s.MOVE_SERPENT:
            creature = state.creatures[piece]
            return (
                "move",
                f"the {s.CREATURES[creature.kind]} from {self.hex(creature.hex)} to {self.hex(target)}",
            )
        is_boat = action == s.ROW or state.tile == s.WIND
        origin = self.hex(state.boats[piece].hex if is_boat else state.explorers[piece].hex)
        who = "the boat" if is_boat else self._explorer(piece, value, state.seat)
        if state.decision == s.RESCUE:
            return "pull", f"{who} aboard"
        verb, rest = _MOVES.get(action, ("move", "{who} from {origin} to {target}"))
        return verb, rest.format(who=who, origin=origin, target=self.hex(target))

    def option(self, option: Option) -> str:
        decision = self.state.decision
        if option.action == s.PASS:
            return PASSES[decision]
        match decision:
            case s.PICK:
                return f"pick a {option.value}"
            case s.PLACE:
                return f"place the {option.value} on {self.hex(option.target)}"
            case s.MOOR:
                return f"moor a boat at {self.hex(option.target)}"
            case s.TILE:
                return f"play the {back_name(option.piece)} tile"
            case s.SINK:
                return f"sink {self.hex(option.target)}"
            case s.REPEL:
                return f"repel the {s.CREATURES[self.state.rolled]}"
        return " ".join(self._choice(option.action, option.value, option.piece, option.target))

    def _tile(self, at: int) -> str:
        return f"the {s.TERRAINS[self.state.hexes[at].terrain]} {self.hex(at)}"

    def _effect(self, back: int) -> str:
        """Of a tile that is about to sink. Its back is `NONE` if it is kept unseen."""
        if back == s.NONE:
            return "keeps the tile"
        if back == s.VOLCANO and (to_go := volcanoes_to_go(self.state) - 1) > 0:
            return f"a volcano, but it takes {to_go} more to end the game"
        return _BACK_EFFECTS.get(back, f"keeps a {back_name(back)} tile")

    def tie_rule(self, level: list[int]) -> str:
        if by_seat := self.state.settings.tie_by_seat:
            return f"the {'later' if by_seat > 0 else 'earlier'} seat"
        saved = [f"{seat_name(seat).lower()} saved {self.state.seats[seat].saved}" for seat in level]
        return f"whoever saved the most explorers: {listed(saved)}"

    def progress(self, before: State, seat: int) -> list[str]:
        state, nearer = self.state, "brings its {} nearer to an exit"
        found: dict[str, list[int]] = {words: [] for words in (*_ARRIVALS.values(), nearer)}
        for was, now, value in zip(
            before.explorers, state.explorers, state.true_value.tolist(), strict=False
        ):
            if now.owner != seat or was.place not in ON_BOARD:
                continue
            place = s.LOST if state.over and now.place in ON_BOARD else now.place
            if place != was.place and place in _ARRIVALS:
                found[_ARRIVALS[place]].append(value)
            elif state.hexes[now.hex].exit_distance < state.hexes[was.hex].exit_distance:
                found[nearer].append(value)
        return [words.format(_values(values)) for words, values in found.items() if values]

    def news(self, before: State) -> list[str]:
        state = self.state
        if before.turn == 0:
            return ["The explorers and boats are placed."]
        sunk = [at for at, here in enumerate(state.hexes) if here.terrain != before.hexes[at].terrain]
        lines = [f"{self.hex(at)}, a {back_name(state.back[at])} tile, sinks." for at in sunk]
        was, now = (Counter((one.kind, one.hex) for one in each.creatures) for each in (before, state))
        for verb, creatures in (("leaves", was - now), ("comes to", now - was)):
            lines += [f"A {s.CREATURES[kind]} {verb} {self.hex(at)}." for kind, at in creatures]
        return [" ".join(lines)] * bool(lines)

    def hear(self, event: Event, first: int, second: int, third: int) -> str:
        """The story is told with hindsight: it gives the values and backs that the players cannot see."""
        state = self.state
        match event:
            case Event.SET_UP:
                return "# Set-up"
            case Event.PLACE:
                who = "an explorer" if (value := state.true_value[first]) == s.UNKNOWN else f"a {value}"
                return f"{seat_name(state.seat)} places {who} on {self._tile(second)}."
            case Event.MOOR:
                return f"{seat_name(first)} moors a boat at {self.hex(second)}."
            case Event.TURN:
                return f"# Turn {state.turn}: {seat_name(first).lower()}" + ", a last turn" * state.ending
            case Event.PLAY_TILE:
                return f"Plays the {back_name(second)} tile."
            case Event.CHOICE:
                value = state.true_value[first] if first < state.explorer_count else 0
                verb, rest = self._choice(third, value, first, second)
                return f"{verb.capitalize()}s {rest}."
            case Event.SINK:
                return f"Sinks {self._tile(first)}: {self._effect(second)}."
            case Event.ROLL:
                return f"Rolls the {s.CREATURES[first]}."
            case Event.REPEL if second:
                return f"  {seat_name(first)} repels it, and the {s.CREATURES[state.rolled]} leaves the game."
            case Event.REPEL:
                return f"  {seat_name(first)} could repel it, and does not."
            case Event.CAPSIZE:
                return (
                    f"  The whale destroys the boat at {self.hex(first)}, and leaves its passengers swimming."
                )
            case Event.WRECK:
                return f"  The {Cause(second).name.lower()} destroys the boat at {self.hex(first)}."
            case Event.SWALLOW:
                return f"  The whirlpool swallows the {s.CREATURES[second]} at {self.hex(first)}."
            case Event.STRAND:
                values = stranded(state, first)
                who = f"{seat_name(first)}'s {_values(values)} {'are' if values[1:] else 'is'}"
                return f"  {who} lost to {last_danger(state)}."
            case Event.LOSS:
                who = self._explorer(first, state.true_value[first], viewer=s.NONE).capitalize()
                where = self.hex(state.explorers[first].hex)
                return f"  {who} is lost to the {Cause(second).name.lower()} at {where}."
            case Event.END:
                return "# The end"

    def _pieces(self, at: int) -> str:
        here, explorers = self.state.hexes[at], [e for e in self.state.explorers if e.hex == at]

        def owners(*places: int) -> str:
            return "".join(str(explorer.owner + 1) for explorer in explorers if explorer.place in places)

        creatures = "".join(letter * count for letter, count in zip("SKW", here.creatures, strict=True))
        text = creatures + f"({owners(s.ABOARD)})" * (here.boat != s.NONE) + owners(s.ON_LAND, s.SWIMMING)
        return text if len(text) < _CELL else text[: _CELL - 2] + "+"

    def board_lines(self) -> list[str]:
        """Two lines to a row: each hex's name and terrain, then its pieces."""
        lines = [""] * 2 * (self.board.cells[-1][0] + 1)
        for at, (row, column) in enumerate(self.board.cells, start=1):
            here = self.state.hexes[at]
            mark = "x" if here.exit_distance == 0 else " ~bfm"[here.terrain]
            for line, text in enumerate((self.hex(at) + mark, self._pieces(at)), start=2 * row):
                lines[line] = lines[line].ljust(column * _CELL // 2) + text
        return [*(line.rstrip() for line in lines), *_LEGEND]

    def draw(self) -> str:
        state, lines = self.state, self.board_lines()
        for seat, player in enumerate(state.seats):
            safe = sum(values_at(state, seat, s.SAFE))
            lost = len(values_at(state, seat, s.LOST) + stranded(state, seat))
            lines.append(
                f"{seat_name(seat)}: {player.saved} safe ({counted(safe, 'point')}), {lost} lost, "
                f"{counted(player.hand_size, 'tile')} in hand"
            )
        return "\n".join(lines)
