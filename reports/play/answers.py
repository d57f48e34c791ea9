"""Advice, warnings and reviews for the page."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Final

from ...analysis.advise.planner import Told
from ...analysis.advise.result import Advice
from ...analysis.phrases import percent, points
from ...analysis.play.bout import Bout
from ...analysis.play.coach import Blunder
from ...analysis.play.play import Practice
from ...analysis.playbook.card import terms_in
from ...analysis.replay.story import Decision
from ...analysis.result import basis_of
from ...analysis.review.result import ENOUGH_GAMES, Review, a_game
from ...sim.engine.policy import Policy
from ...sim.engine.registry import extra
from ...sim.policies.tips import sentence
from ...sim.words import counted, listed, opening
from ..replay.page import fault_step, fault_text, marked_faults
from ..replay.picture import GamePicture, Picture
from .controls import GameControls
from .screens import Json, board, controls_of

_NAMED_OPTIONS: Final = 3
_PAST_ROWS: Final = 12


def _marks(picture: Picture | None, state: Any, told: Told, kind: str) -> str:
    return "".join(picture.plan(state, told.options, kind)) if picture else ""


def advice_answer(advice: Advice) -> Json:
    ranking = basis_of(advice)
    situation = ranking.situation
    picture = extra(situation.game, GameControls).controls(situation.settings, situation.state).picture
    options = [
        {
            "words": opening(one.told.words),
            "chance": f"Wins {percent(one.win_share)}{f', {points(one.behind)} behind' * (rank > 0)}.",
            "reasons": f"{opening('; '.join(one.told.reasons))}." * bool(one.told.reasons),
            "steps": len(one.told.steps),
            "marks": _marks(picture, situation.state, one.told, "better"),
        }
        for rank, one in enumerate(ranking.ranked)
    ]
    games = f"Each was played out {ranking.games:,} times. The 95% intervals in brackets hold together."
    notes = [*advice.findings, games]
    lead = notes.pop(1 if len(options) > 1 else 0)  # whether the order means anything
    return {"options": options, "lead": lead, "notes": notes, "command": advice.command}


def tips_answer(bout: Bout, decision: Decision, tips: Sequence[Policy], left: Sequence[int]) -> Json:
    labels = decision.labels
    names = list(dict.fromkeys(labels[option] for option in left))
    leave = listed(names) if len(names) <= _NAMED_OPTIONS else counted(len(names), "option")
    return {
        "tips": list(map(sentence, tips)),
        "leave": f"That leaves: {leave}." if tips else "No tip of the playbook decides here.",
        "terms": terms_in(bout.match.game, tips),
    }


def warning_answer(bout: Bout, decision: Decision, blunder: Blunder | None) -> Json:
    if blunder is None:
        return {"warning": None}
    picture, state = controls_of(bout).picture, bout.situation_at(decision).state
    chosen, better = blunder.chosen, blunder.better
    return {
        "warning": [
            f"That looks like a blunder: it loses {points(blunder.loss)} of winning chance.",
            f"Yours{', as the coach would finish it' * (len(chosen.steps) > 1)}: {chosen.sentences}",
            f"Better: {better.sentences}",
        ],
        "marks": _marks(picture, state, chosen, "chosen") + _marks(picture, state, better, "better"),
    }


def review_answer(review: Review) -> Json:
    """Of a game that is over, and so with hindsight."""
    story, layers = basis_of(review).games[0].story, dict[str, int]()
    picture = extra(story.match.game, GamePicture).picture(story)
    faults = [
        {
            "text": fault_text(fault),
            "grade": fault.grade or "slip",
            **fault_step(story, picture, fault, layers),
        }
        for fault in marked_faults(review)
    ]
    return {
        "findings": review.findings,
        "faults": faults,
        "board": board(picture),
        "layers": list(layers),
        "command": f"{review.command} --out review.html",
    }


def past_answer(practice: Practice) -> Json:
    """The mean is of whole games, so it leaves out those from a position."""
    shelf, own, rows, losses = practice.shelf, practice.own_games(), [], []
    for number, record in sorted(shelf.records.items(), reverse=True):
        assert record.you is not None
        summary, scores = shelf.summary(number), list(record.scores or ())
        losses += [summary.lost] if summary and not record.position else []
        rivals = dict.fromkeys(
            each.label for seat, each in enumerate(record.match.lineup) if seat != record.you
        )
        notes = [
            f"Seat {record.you + 1} against {listed(list(rivals))}",
            "from a position" * bool(record.position),
            f"{counted(len(record.taken_back), 'move')} taken back" * bool(record.taken_back),
            summary.graded if summary else "",
            f"begun with other options ({record.command})"
            if record.command and not (scores or number in own)
            else "",
        ]
        rows.append(
            {
                "number": number,
                "score": f"{scores.pop(record.you)} to {max(scores)}" if scores else "not over",
                "lost": summary and points(summary.lost).replace(" points", ""),
                "note": f"{'; '.join(filter(None, notes))}.",
                "can": "review" if record.scores else "open" * (number in own and number != practice.number),
            }
        )
    if not losses:
        return {"rows": rows[:_PAST_ROWS], "mean": "Each game that you finish is reviewed, and listed here."}
    is_enough = len(losses) >= ENOUGH_GAMES
    scope = "your play" if is_enough else f"these games alone; from {ENOUGH_GAMES} on, for your play"
    lost = points(a_game(losses, is_enough))
    mean = f"You lost {lost} of winning chance a game, in {counted(len(losses), 'game')}."
    return {"rows": rows[:_PAST_ROWS], "mean": f"{mean} The interval holds for {scope}."}
