"""One offline page on which to step through a game."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, Final

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from ...analysis.phrases import percent
from ...analysis.replay.chances import Chances, Point
from ...analysis.replay.result import Replay
from ...analysis.replay.story import Story
from ...analysis.result import basis_of
from ...sim.engine.registry import extra
from ..charts.colours import SERIES
from . import svg
from .picture import GamePicture, Picture

_LEFT, _TOP, _WIDTH, _HEIGHT = 42.0, 26.0, 388.0, 160.0  # of the chart's plot
_TICKS: Final = 5


def _steps(story: Story, picture: Picture, layers: dict[str, int]) -> Iterator[dict[str, Any]]:
    """Each step's picture is a list of numbers of `layers`, which this fills."""
    before = None
    for step in story.steps:
        assert step.after
        state = step.after.state()
        drawn = picture.layers(before or state, state, step.events)
        yield {
            "lines": step.lines,
            "heading": step.heading,
            "layers": [layers.setdefault(layer, len(layers)) for layer in drawn],
            "seats": [
                (
                    story.match.game.score(state, seat) + state.lead.handicap[seat],
                    picture.holdings(state, seat),
                )
                for seat in range(state.players)
            ],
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
    story, chances = basis_of(replay).story, basis_of(replay).chances
    picture = extra(story.match.game.name, GamePicture).picture(story)
    layers: dict[str, int] = {}
    steps = list(_steps(story, picture, layers))
    points = [
        {"step": point.step, "x": round(_x(chances, point), 1), "shares": list(map(percent, point.shares))}
        for point in chances.points
    ]
    templates = Environment(
        loader=PackageLoader("meeplecarlo.reports"), autoescape=True, undefined=StrictUndefined
    )
    return templates.get_template("replay.html").render(
        story=story,
        findings=replay.findings,
        picture=picture,
        colours=SERIES,
        chances=chances,
        chart=Markup("").join(_chart(chances)),
        plot={"top": _TOP, "bottom": _y(0), "width": _LEFT + _WIDTH + 12, "height": _y(0) + 26},
        data={"steps": steps, "layers": list(layers), "points": points},
    )
