"""How far to trust this."""

from __future__ import annotations

from ...sim.engine.registry import extra
from ...sim.words import counted
from ...version import __version__
from .. import phrases
from ..inputs import changed_settings, format_value
from ..result import table
from ..statistics.estimate import Estimate
from .blocks import Block, Dots, Section, Terms
from .checks import check_chart
from .evidence import LEARNER_FILE, Challenge, Evidence, GameReport
from .lab import minus
from .learning import about_learner, learner_chart


def _challenges(evidence: Evidence) -> list[Challenge]:
    par = Estimate.exact(-evidence.summary.par)
    met = {(each.challenger, each.table) for each in evidence.challenges}
    above = [step for step in evidence.ladder if step.weaker == evidence.subject]
    above = [step for step in above if (step.stronger, step.weaker) not in met]
    # Without them the report's own bot might pass for one that nobody has exploited.
    trials = evidence.learning.trials if evidence.learning and not evidence.learning.leads else []
    return [
        *(Challenge(step.stronger, step.weaker, minus(step.gain, par)) for step in above),
        *trials,
        *evidence.challenges,
    ]


def _exploits(evidence: Evidence) -> Dots | None:
    if not (challenges := _challenges(evidence)):
        return None
    par, parts = evidence.summary.par, []
    for name in dict.fromkeys(each.table for each in challenges):
        surely = max(each.share.low for each in challenges if each.table == name) - par
        rivals = [each.challenger for each in challenges if each.table == name]
        parts.append(
            f"{name} can be exploited by at least {surely * 100:.1f} points over par"
            if round(surely * 100, 1) > 0
            else f"{name} is not shown to be exploited by {' or '.join(rivals)}"
        )
    challenges.sort(key=lambda each: each.table != evidence.subject)
    return Dots(
        "exploits",
        table({"invader": one, "resident": others, "win_share": share} for one, others, share in challenges),
        "; ".join(parts),
        "Win share of the lone challenger (%)",
        [(f"At a table of {others}: {one}", share) for one, others, share in challenges],
        par=(par, "par"),
        note="These are lower bounds: a person, or longer training (train --against), may find more.",
    )


def _about_master(evidence: Evidence) -> str:
    if evidence.learning or not (strong := evidence.strong):
        return about_learner(evidence)
    practice = f" It first practised these rules for {counted(strong.practice, 'game')}." * bool(
        strong.practice
    )
    return (
        f"Each headline was measured again with master, a network that learned the game by playing."
        f"{practice} Where the two ranges do not meet, the headline gives its figure too."
    )


def _making(evidence: Evidence) -> list[Block]:
    design, more = evidence.design, evidence.other_games
    changes = [f"{key} = {format_value(value)}" for key, value in changed_settings(design.settings).items()]
    followed = sum(each.games for each in (*evidence.recordings, evidence.by_lot) if each)
    games = f"{evidence.games:,}" + f", of which {followed:,} were followed move by move" * bool(followed)
    sought = "for a fix" if not evidence.tips or evidence.tips.is_shipped else "for tips or a fix"
    commands = [("Command", evidence.command)]
    if evidence.learning:
        commands.append(
            (f"To make {evidence.learning.label} again, as {LEARNER_FILE}", evidence.command_to_train)
        )
    return [
        Terms(
            [
                ("Games", games + f"; and {more:,} more to train and to search {sought}" * bool(more)),
                ("Line-up", ", ".join(design.lineup)),
                *([("Effort", evidence.effort.name)] if evidence.effort else []),
                *([] if changes else [("Settings changed", "none")]),
                ("Version", f"meeplecarlo {__version__}"),
                ("Seed", f"{design.seed} (the number from which all its chance follows)"),
            ]
        ),
        Terms(
            [*([("Settings changed", "\n".join(changes))] if changes else []), *commands],
            code=True,
        ),
    ]


def trust(evidence: Evidence) -> Section:
    section = Section("trust", "How far to trust this")
    bluff = "bluff, " * (not evidence.learning)  # a network may well learn to
    section.add(
        f"Every player here is a bot. Bots do not {bluff}bargain, bear grudges or tire. The ranges cover the "
        f"luck of the games played, and not that difference. {_about_master(evidence)}".strip(),
        extra(evidence.design.game, GameReport).assumed,
    )
    if evidence.truncated:
        section.add(phrases.truncation(evidence.truncated, evidence.games))
    if evidence.left_out:
        more = f"At the effort {evidence.effort.name} this report" if evidence.effort else "This report"
        section.add(f"{more} leaves out: {'; '.join(evidence.left_out)}.")
    section.add(learner_chart(evidence), _exploits(evidence))
    section.fold("Do the findings survive other assumptions?", *map(check_chart, evidence.checks.values()))
    section.fold("How it was made", *_making(evidence))
    return section
