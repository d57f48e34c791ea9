"""The game, as the person may see it. Strings under "layers", "shape", "marks" and "icon" are our own SVG."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any, Final

from ...analysis.play.bout import Bout
from ...analysis.play.play import Practice
from ...sim.engine.registry import extra
from ...sim.errors import GameError, PolicyError
from ...sim.reading import from_here
from ...sim.words import counted, seat_name
from ..replay import captions, svg
from ..replay.picture import MIDDLE, Picture
from .controls import Controls, GameControls

Json = dict[str, Any]
_MOST_FRAMES: Final = 80


def controls_of(bout: Bout) -> Controls:
    return extra(bout.match.game, GameControls).controls(bout.match.settings, bout.witness.seen(bout.state))


def board(picture: Picture | None) -> Json | None:
    if picture is None:
        return None
    return {"box": picture.box, "type": picture.type_size, "legend": list(picture.legend())}


def _frame(bout: Bout, picture: Picture | None, index: int, layers: dict[str, int]) -> Json:
    """The last step may not be over, so it has the state as it stands. At the end nothing is hidden."""
    witness, step = bout.witness, bout.steps[index]
    state = step.after.state() if step.after and step is not bout.steps[-1] else bout.state
    earlier = bout.steps[index - 1].after if index else None
    drawn: Iterable[str] = ()
    if picture:
        before = witness.seen(earlier.state() if earlier else state)
        drawn = picture.layers(before, state if state.over else witness.seen(state), step.events)
    may_ask_file = not isinstance(bout.fault, GameError)
    seats = [witness.standing(state, seat) if may_ask_file else "" for seat in range(state.players)]
    if state.over:
        held = [picture.holdings(state, seat) if picture else "" for seat in range(state.players)]
        seats = [
            f"{counted(score, 'point')}. {words}" for score, words in zip(bout.scores, held, strict=True)
        ]
    return {
        "step": index,
        "layers": [layers.setdefault(layer, len(layers)) for layer in drawn],
        "text": witness.drawing(state) if may_ask_file and not picture else "",
        "seats": seats,
    }


def _question(bout: Bout, controls: Controls) -> Json | None:
    if bout.asked is None:
        return None
    seen = bout.witness.seen(bout.state)
    offers, spots = list(controls.offers(bout.witness, seen, bout.asked.options)), controls.spots(seen)
    used = {spot for offer in offers for spot in (offer.origin, offer.target)}
    return {
        "prompt": controls.prompt(seen),
        "offers": list(map(vars, offers)),
        "spots": {number: vars(spot) for number, spot in spots.items() if number in used},
    }


def _fault(bout: Bout) -> str | None:
    """Its own message may hold what a rival sees."""
    who = "A bot" if isinstance(bout.fault, PolicyError) else "The game's file"
    return f"{who} failed, so this game cannot go on. The terminal says why." if bout.fault else None


def game_screen(practice: Practice) -> Json:
    try:
        return _screen(practice)
    except GameError as fault:  # in the file's picture or words, which are then left out
        practice.bout.fault = fault
        return _screen(practice)


def _screen(practice: Practice) -> Json:
    bout, layers = practice.bout, dict[str, int]()
    controls, count, record = controls_of(bout), len(bout.steps), practice.record
    frames = [
        _frame(bout, controls.picture, n, layers) for n in range(bout.first_news(), count)[-_MOST_FRAMES:]
    ]
    verdict = "You win!" if bout.winners == [bout.you] else ""
    return {
        "title": f"{bout.match.game.title}, game {practice.number}",
        "number": practice.number,
        "file": str(from_here(practice.shelf.path(practice.number))),
        "you": bout.you + 1,
        "seats": [
            {"name": seat_name(seat), "label": label, "icon": svg.seat_token(seat, MIDDLE, 12)}
            for seat, label in enumerate(bout.labels)
        ],
        "players": practice.seating.players,
        "board": board(controls.picture),
        "layers": list(layers),
        "frames": frames,
        "steps": [{"lines": step.lines, "heading": step.heading} for step in bout.steps],
        "hand": list(map(asdict, controls.hand(bout.witness.seen(bout.state)))),
        "question": _question(bout, controls),
        "result": " ".join([verdict, *captions.result(bout)]).strip() if bout.winners else None,
        "fault": _fault(bout),
        "moves": len(bout.made),
        "takenBack": len(record.taken_back),
        "reminded": bout.reminded if bout.witness.can_remind and not bout.winners else None,
    }
