"""Words for the steps at which nothing moves: the start of a round or turn, a turning point, and the end."""

from __future__ import annotations

from typing import Any

from ...analysis.replay.chances import Chances, Turn
from ...analysis.replay.story import Story
from ...sim.words import counted, listed, seat_name
from .chart import LETTERS


def _state(story: Story, step: int) -> Any:
    moment = story.steps[step].after
    assert moment
    return moment.state()


def changes(story: Story, turn: Turn) -> list[str]:
    """What happened at a turning point: a sentence for each seat that it touched, the turning seat first."""
    before, after = _state(story, turn.start.step), _state(story, turn.end.step)
    notation, sentences = story.match.game.notation(after, story.match.settings), []
    for seat in sorted(range(after.players), key=lambda seat: seat != turn.seat):
        deeds = notation.progress(before, seat)
        if gain := story.points(after)[seat] - story.points(before)[seat]:
            deeds.append(f"{'gains' if gain > 0 else 'loses'} {counted(abs(gain), 'point')}")
        if deeds:
            sentences.append(f"{seat_name(seat)} {listed(deeds)}.")
    return sentences + notation.news(before) or ["Nobody scores."]


def _standing(points: list[int]) -> str:
    best = max(points)
    leaders = [str(seat + 1) for seat, each in enumerate(points) if each == best]
    if len(leaders) == len(points):
        return f"All are level on {counted(best, 'point')}." if best else "Nobody has a point yet."
    who = f"Seats {listed(leaders)} lead" if leaders[1:] else f"Seat {leaders[0]} leads"
    return f"{who} with {counted(best, 'point')}."


def result(story: Story) -> list[str]:
    handicaps = story.state.lead.handicap.tolist()
    scores = [
        f"{seat_name(seat).lower()} has {story.scores[seat]}"
        + f" (with a handicap of {handicaps[seat]:+})" * bool(handicaps[seat])
        for seat in sorted(range(len(story.scores)), key=lambda seat: -story.scores[seat])
    ]
    return [story.verdict, f"In points, {listed(scores)}."]


def caption(story: Story, chances: Chances, step: int) -> list[str]:
    """For a step that is a heading."""
    if step == chances.points[-1].step:
        return result(story)
    for letter, turn in zip(LETTERS, chances.turns, strict=False):
        if turn.start.step == step:
            start, end = (point.shares[turn.seat].estimate for point in (turn.start, turn.end))
            until = turn.end.title.partition(":")[0].lower()
            swing = f"{seat_name(turn.seat).lower()}'s chance goes from {start:.0%} to {end:.0%}"
            return [f"Turning point {letter}: by {until}, {swing}.", *changes(story, turn)]
    return [_standing(story.points(_state(story, step)))]
