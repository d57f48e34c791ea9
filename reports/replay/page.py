"""One offline page on which to step through a game."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Final

import numpy as np
from markupsafe import Markup

from ...analysis.phrases import percent, points as in_points
from ...analysis.replay.chances import Chances, Point, measure_chances
from ...analysis.replay.result import Replay, Replayed
from ...analysis.replay.story import Story
from ...analysis.result import basis_of
from ...analysis.review.judging import Judged
from ...analysis.review.result import Review
from ...sim.engine.registry import extra
from ...sim.words import opening
from ..pages import render_page
from . import svg
from .picture import GamePicture, Picture

_LEFT, _TOP, _WIDTH, _HEIGHT = 42.0, 26.0, 388.0, 160.0  # of the chart's plot
_TICKS: Final = 5
_FEWEST_FAULTS: Final = 3  # so many are marked even if they are too small for a grade


def _step(
    story: Story, picture: Picture, state: Any, drawn: Iterable[str], layers: dict[str, int]
) -> dict[str, Any]:
    """Its picture is a list of numbers of `layers`, which this fills."""
    return {
        "layers": [layers.setdefault(layer, len(layers)) for layer in drawn],
        "seats": [
            (story.match.game.score(state, seat) + state.lead.handicap[seat], picture.holdings(state, seat))
            for seat in range(state.players)
        ],
    }


def _fault_step(story: Story, picture: Picture, fault: Judged, layers: dict[str, int]) -> dict[str, Any]:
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
    story: Story, picture: Picture, faults: Sequence[Judged], layers: dict[str, int]
) -> Iterator[dict[str, Any]]:
    """The story's own steps have their number there. Each fault adds one before it."""
    before, waiting = None, sorted(faults, key=lambda fault: fault.decision.number)
    for index, step in enumerate(story.steps):
        while waiting and story.steps_before[waiting[0].decision.number - 1] <= index and index:
            yield _fault_step(story, picture, waiting.pop(0), layers)
        assert step.after
        state = step.after.state()
        drawn = picture.layers(before or state, state, step.events)
        yield _step(story, picture, state, drawn, layers) | {
            "lines": step.lines,
            "heading": step.heading,
            "told": index,
        }
        before = state


def _x(chances: Chances, point: Point) -> float:
    return _LEFT + _WIDTH * chances.points.index(point) / (len(chances.points) - 1)


def _y(share: float) -> float:
    return _TOP + _HEIGHT * (1 - share)


def _chart(chances: Chances) -> Iterator[Markup]:
    points = chances.points
    for number, turn in enumerate(chances.turns):
        left, right = _x(chances, turn.start), _x(chances, turn.end)
        yield svg.tag("rect", "turn", x=left, y=_TOP, width=right - left, height=_HEIGHT)
        yield svg.text("flag", ((left + right) / 2, _TOP - 11), "ABC"[number], 14)
    for share in (0, 0.25, 0.5, 0.75, 1):
        yield svg.tag(
            "polyline", "grid", points=svg.points([(_LEFT, _y(share)), (_LEFT + _WIDTH, _y(share))])
        )
        yield svg.text("tick end", (_LEFT - 5, _y(share)), f"{share:.0%}", 13)
    for point in points[: -1 : -(-len(points) // _TICKS)]:
        yield svg.text("tick", (_x(chances, point), _y(0) + 14), point.title.partition(":")[0], 13)
    for seat in range(len(points[0].shares)):
        shares = [(_x(chances, point), point.shares[seat]) for point in points]
        band = [(x, _y(share.high)) for x, share in shares] + [
            (x, _y(share.low)) for x, share in shares[::-1]
        ]
        line = [(x, _y(share.estimate)) for x, share in shares]
        yield svg.tag("polygon", f"band seat{seat}", points=svg.points(band))
        yield svg.tag("polyline", f"line seat{seat}", points=svg.points(line))
    for seat in range(len(points[0].shares)):
        # Each line is named where it stands furthest above the others.
        clearest = max(
            points,
            key=lambda p: (
                p.shares[seat].estimate
                - max(share.estimate for other, share in enumerate(p.shares) if other != seat)
            ),
        )
        yield svg.token(
            f"seat{seat}", (_x(chances, clearest), _y(clearest.shares[seat].estimate)), 8, seat + 1
        )


def replay_page(replay: Replay) -> str:
    return _page(basis_of(replay).story, basis_of(replay).chances, replay.findings)


def review_page(review: Review, playouts: int | None, workers: int | str | None) -> str:
    """Its chart is of those who played on in the review, so that the two agree."""
    basis = basis_of(review)
    story, judges = basis.games[0].story, basis.games[0].judges
    faults = [fault for rank, fault in enumerate(basis.faults) if fault.grade or rank < _FEWEST_FAULTS]
    result = Replay(Replayed(story, None, playouts, workers)).findings
    return _page(story, measure_chances(story, playouts, workers, judges), result, review.findings, faults)


def _page(
    story: Story,
    chances: Chances,
    findings: list[str],
    review: Sequence[str] = (),
    faults: Sequence[Judged] = (),
) -> str:
    picture = extra(story.match.game.name, GamePicture).picture(story)
    layers: dict[str, int] = {}
    steps = list(_steps(story, picture, faults, layers))
    shown = {step.pop("told"): index for index, step in enumerate(steps) if "told" in step}
    at_fault = {step["fault"]: index for index, step in enumerate(steps) if "fault" in step}
    moments: list[dict[str, Any]] = [
        {
            "step": shown[point.step],
            "x": round(_x(chances, point), 1),
            "shares": list(map(percent, point.shares)),
        }
        for point in chances.points
    ]
    marks = [
        {
            "step": (step := at_fault[fault.decision.number]),
            "x": round(float(np.interp(step, [m["step"] for m in moments], [m["x"] for m in moments])), 1),
            "grade": fault.grade or "slip",
            "text": f"{fault.when}. {_fault_title(fault)}: {in_points(fault.loss)}.",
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
        chart=Markup("").join(_chart(chances)),
        plot={"top": _TOP, "bottom": _y(0), "width": _LEFT + _WIDTH + 12, "height": _y(0) + 26},
        data={"steps": steps, "layers": list(layers), "points": moments},
    )
