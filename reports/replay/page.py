"""One offline page on which to step through a game."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Final

import numpy as np
from markupsafe import Markup

from ...analysis.phrases import percent, points as in_points
from ...analysis.replay.chances import Chances, measure_chances
from ...analysis.replay.result import Replay, Replayed
from ...analysis.replay.story import Story
from ...analysis.result import basis_of
from ...analysis.review.judging import Judged
from ...analysis.review.result import Review
from ...sim.engine.registry import extra
from ...sim.words import opening
from ..pages import render_page
from . import captions, chart, svg
from .picture import MIDDLE, GamePicture, Picture

_FEWEST_FAULTS: Final = 3  # so many are marked even if they are too small for a grade


def _step(
    story: Story, picture: Picture, state: Any, drawn: Iterable[str], layers: dict[str, int]
) -> dict[str, Any]:
    """Its picture is a list of numbers of `layers`, which this fills."""
    return {
        "layers": [layers.setdefault(layer, len(layers)) for layer in drawn],
        "seats": [(points, picture.holdings(state, seat)) for seat, points in enumerate(story.points(state))],
    }


def fault_step(story: Story, picture: Picture, fault: Judged, layers: dict[str, int]) -> dict[str, Any]:
    """The table as the seat was about to choose."""
    state = story.state_at(fault.decision)
    drawn = [
        *picture.layers(state, state, []),
        *picture.plan(state, fault.chosen.options, "chosen"),
        *picture.plan(state, fault.best.options, "better"),
    ]
    lines = [
        _fault_title(fault),
        f"It lost {in_points(fault.loss)}.",
        f"Chosen: {fault.chosen.sentences}",
        f"Better: {fault.best.sentences}",
    ]
    return _step(story, picture, state, drawn, layers) | {"lines": lines, "fault": fault.decision.number}


def _fault_title(fault: Judged) -> str:
    return f"{opening(fault.grade or 'a small loss')} at decision {fault.decision.number}"


def _steps(
    story: Story, picture: Picture, chances: Chances, faults: Sequence[Judged], layers: dict[str, int]
) -> Iterator[dict[str, Any]]:
    """The story's own steps have their number there. Each fault adds one before it."""
    before, waiting = None, sorted(faults, key=lambda fault: fault.decision.number)
    for index, step in enumerate(story.steps):
        while waiting and story.steps_before[waiting[0].decision.number - 1] <= index and index:
            yield fault_step(story, picture, waiting.pop(0), layers)
        assert step.after
        state = step.after.state()
        drawn = picture.layers(before or state, state, step.events)
        yield _step(story, picture, state, drawn, layers) | {
            "lines": step.lines + captions.caption(story, chances, index) if step.heading else step.lines,
            "heading": step.heading,
            "told": index,
        }
        before = state


def marked_faults(review: Review) -> list[Judged]:
    return [
        fault for rank, fault in enumerate(basis_of(review).faults) if fault.grade or rank < _FEWEST_FAULTS
    ]


def fault_text(fault: Judged) -> str:
    return f"{fault.when}. {_fault_title(fault)}: {in_points(fault.loss)}."


def replay_page(replay: Replay) -> str:
    return _page(basis_of(replay).story, basis_of(replay).chances, replay.findings)


def review_page(review: Review, playouts: int | None, workers: int | str | None) -> str:
    """Its chart is of those who played on in the review, so that the two agree."""
    basis = basis_of(review)
    story, judges = basis.games[0].story, basis.games[0].judges
    result = Replay(Replayed(story, None, playouts, workers)).findings
    return _page(
        story,
        measure_chances(story, playouts, workers, judges),
        result,
        review.findings,
        marked_faults(review),
    )


def _page(
    story: Story,
    chances: Chances,
    findings: list[str],
    review: Sequence[str] = (),
    faults: Sequence[Judged] = (),
) -> str:
    picture = extra(story.match.game, GamePicture).picture(story)
    layers: dict[str, int] = {}
    steps = list(_steps(story, picture, chances, faults, layers))
    shown = {step.pop("told"): index for index, step in enumerate(steps) if "told" in step}
    at_fault = {step["fault"]: index for index, step in enumerate(steps) if "fault" in step}
    moments: list[dict[str, Any]] = [
        {
            "step": shown[point.step],
            "x": round(chart.x_of(chances, point), 1),
            "shares": list(map(percent, point.shares)),
        }
        for point in chances.points
    ]
    marks = [
        {
            "step": (step := at_fault[fault.decision.number]),
            "x": round(float(np.interp(step, [m["step"] for m in moments], [m["x"] for m in moments])), 1),
            "grade": fault.grade or "slip",
            "text": fault_text(fault),
        }
        for fault in faults
    ]
    return render_page(
        "replay.html",
        story=story,
        findings=findings,
        review=review,
        marks=marks,
        shown=shown,
        picture=picture,
        chances=chances,
        turns=[
            (chart.LETTERS[n], turn, " ".join(captions.changes(story, turn)))
            for n, turn in enumerate(chances.turns)
        ],
        badges=[svg.seat_token(seat, MIDDLE, 12) for seat in range(story.match.players)],
        chart=Markup("").join(chart.draw(chances)),
        plot=chart.FRAME,
        data={"steps": steps, "layers": list(layers), "points": moments},
    )
