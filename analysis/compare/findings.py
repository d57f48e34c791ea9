"""What a comparison shows, in sentences."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from ...sim.words import listed
from .. import phrases
from ..simulate.findings import about_seats
from ..statistics.estimate import ERROR_RATE
from ..statistics.sequential import SequentialTest
from ..statistics.verdicts import Verdict
from .trial import Trial

_MOST_SENTENCES: Final = 6  # about single variants, on one question
_MEASURES_EACH: Final = 3
_NOTABLE: Final = 0.05  # of a counter's size


def _setting(trial: Trial, number: int) -> str:
    return f"With {trial.variants[number].name}" if number else "In the baseline"


def _undecided(verdict: Verdict) -> str:
    question = f"whether that passes {phrases.tolerance(verdict)}"
    return f"It is undecided {question}. {phrases.what_would_decide(verdict, 'variant')}"


def _no_matter(verdict: Verdict) -> str:
    return f"no difference that matters, being within {phrases.tolerance(verdict)}"


def _fairness(verdict: Verdict) -> str:
    words = {"within": "the seats are fair", "outside": "the seats are not fair"}
    return words.get(verdict.outcome, "it is undecided whether the seats are fair")


def about_gap(trial: Trial, number: int) -> str:
    verdict, seats = trial.gap_verdict(number), trial.seat_verdict(number)
    assert verdict and seats
    if seats.stalled:
        return f"{_setting(trial, number)} {phrases.UNJUDGED.lower()}."
    change, gap = trial.pairs[number].gap_change(), phrases.points(trial.summaries[number].seat_gap())
    shares = [seat.win_share.estimate for seat in trial.summaries[number].seats()]
    state = (
        f"seat {shares.index(max(shares)) + 1} is favoured"
        if seats.outcome == "outside"
        else _fairness(seats)
    )
    opening = f"{_setting(trial, number)} the seat gap is {gap}, and {state}."
    if verdict.stalled:
        return opening
    if verdict.outcome == "outside":
        way = "wider" if verdict.direction > 0 else "narrower"
        return f"{opening} The gap is {phrases.points(phrases.size(change))} {way} than in the baseline."
    moved = f"{opening} The gap changes by {phrases.points(change, signed=True)}"
    return (
        f"{moved}: {_no_matter(verdict)}."
        if verdict.outcome == "within"
        else f"{moved}. {_undecided(verdict)}"
    )


def about_subject(trial: Trial, number: int) -> str:
    pair, verdict = trial.pairs[number], trial.share_verdict(number)
    subject, before = pair.variant.design.lineup[0], pair.baseline.design.lineup[0]
    change = pair.gain()
    opening = f"{_setting(trial, number)}, {subject} wins {phrases.percent(pair.variant.policy_share(0))}"
    other = f"{before + ' ' if before != subject else ''}in the baseline"
    other += ", once the change in par is allowed for" * (pair.par_change != 0)
    if verdict.outcome == "outside":
        way = "more" if verdict.direction > 0 else "less"
        return f"{opening}: {phrases.points(phrases.size(change))} {way} than {other}."
    whose = "its share" if before == subject else "the share of"
    moved = f"{opening}, which differs by {phrases.points(change, signed=True)} from {whose} {other}"
    return (
        f"{moved}: {_no_matter(verdict)}."
        if verdict.outcome == "within"
        else f"{moved}. {_undecided(verdict)}"
    )


def _sought(test: SequentialTest) -> str:
    return f"{100 * test.gain:g} point{'s' * (test.gain != 0.01)}"


def verdict_of_test(trial: Trial, test: SequentialTest) -> str:
    new, old = (trial.summaries[number].design.lineup[0] for number in (1, 0))
    new, old = (f"The new {new}", f"the old {old}") if new == old else (new, old)
    if test.outcome == "undecided":
        return f"The games ran out before the test could decide between {old} and {trial.variants[1].name}"
    if test.outcome == "better" or test.change.high < 0:
        return f"{new} is {'better' if test.outcome == 'better' else 'worse'} than {old}"
    return f"{new} gains less than {_sought(test)} on {old}, if anything"


def _about_test(trial: Trial, test: SequentialTest) -> list[str]:
    change = phrases.points(test.change, signed=True)
    return [
        f"{verdict_of_test(trial, test)}.",
        f"After {trial.deals:,} deals, its win share differs by {change}. That interval allows for stopping "
        "early, and is more cautious than the test.",
        f"At most {ERROR_RATE:.0%} of the time, this test passes a policy that is no better, or fails one "
        f"that gains {_sought(test)}.",
    ]


def _largest(
    trial: Trial, what: str, effect: Callable[[int], float], about: Callable[[Trial, int], str]
) -> list[str]:
    numbers = sorted(trial.distinct[1:], key=lambda number: -abs(effect(number)))
    if len(numbers) <= _MOST_SENTENCES:
        return [about(trial, number) for number in numbers]
    shown = numbers[: _MOST_SENTENCES // 2]
    rest = f"The other {len(numbers) - len(shown)} variants move {what} less."
    return [*(about(trial, number) for number in shown), rest]


def about_fairest(trial: Trial, fresh: Trial) -> str:
    """Its first figure flatters it, since it was chosen for that."""
    last = len(fresh.variants) - 1
    seats, name = fresh.seat_verdict(last), fresh.variants[last].name if last else "the baseline"
    assert seats
    which = "tried" if trial.playable == trial.distinct else "that do not stall"
    sentence = (
        f"Of the {len(trial.playable)} {which}, {name} had the least seat gap. On fresh deals its gap is "
        f"{phrases.points(fresh.summaries[last].seat_gap())}: {_fairness(seats)}."
    )
    if seats.outcome == "undecided":
        sentence += f" {phrases.what_would_decide(seats, 'variant')}"
    if last and not fresh.pairs[last].stalled:
        change = phrases.points(fresh.pairs[last].gap_change(), signed=True)
        sentence += f" The change from the baseline on those deals is {change}."
    return sentence


def notable_counters(trial: Trial, number: int) -> list[tuple[str, float]]:
    """Counters that surely move by a twentieth of their size, with that part; the greatest first."""
    before, after = trial.summaries[0].counters(), trial.summaries[number].counters()
    found = []
    for name, change in trial.counter_changes(number, trial.comparisons * len(before)).items():
        least, scale = phrases.size(change).low, max(before[name].estimate, after[name].estimate)
        if least > _NOTABLE * scale > 0:
            found.append((name, least / scale))
    return sorted(found, key=lambda pair: -pair[1])


def _about_counters(trial: Trial) -> list[str]:
    moved = [
        (part, number, name)
        for number in trial.distinct[1:]
        for name, part in notable_counters(trial, number)
    ]
    if not moved:
        return []
    _, number, name = max(moved)
    change = phrases.amount(trial.counter_changes(number)[name], signed=True)
    before = phrases.amount(trial.summaries[0].counters()[name])
    return [
        f"The counter that moves most for its size is {name}: by {change} a game with "
        f"{trial.variants[number].name}, from {before}."
    ]


def _about_effects(trial: Trial) -> list[str]:
    """Marked variants come first."""
    measured = {number: trial.effects[number] for number in trial.distinct[1:] if number in trial.effects}
    moving = sorted((n for n in measured if measured[n].notable), key=lambda n: not measured[n].marks)
    found = []
    for number in moving[:_MOST_SENTENCES]:
        name, marks = trial.variants[number].name, measured[number].marks
        verdict = f"makes the game much {listed(marks)}. It " if marks else ""
        found.append(f"{name} {verdict}changes {measured[number].moved(_MEASURES_EACH)}.")
    if marked := sum(bool(measured[number].marks) for number in moving[_MOST_SENTENCES:]):
        found.append(f"The game is also much longer, duller or luckier with {marked} more.")
    if measured and not moving:
        found.append(
            "No variant is shown to move the length, the lead, the edge of skill or the like by much."
        )
    return found


def findings(trial: Trial, fresh: Trial | None) -> list[str]:
    found, numbers = [], range(len(trial.variants))
    if test := trial.test:
        found += _about_test(trial, test)
    elif trial.has_subject:
        found += _largest(
            trial,
            "the subject's win share",
            lambda number: trial.share_verdict(number).effect.estimate,
            about_subject,
        )
    if any(trial.seat_verdict(number) is None for number in trial.distinct):
        found.append("The policies kept their seats, so their shares include what those seats are worth.")
    elif (trial.varies_table or not (trial.has_subject or test)) and (verdict := trial.seat_verdict(0)):
        sentence = about_seats(trial.summaries[0], verdict, "variant")
        found.append(f"In the baseline, {sentence[0].lower()}{sentence[1:]}")
        found += _largest(
            trial, "the seat gap", lambda number: trial.pairs[number].gap_change().estimate, about_gap
        )
    if fresh is not None:
        found.append(about_fairest(trial, fresh))
    found += [] if test else _about_effects(trial) + _about_counters(trial)
    found += [
        f"{trial.variants[number].name} is the same as the baseline, so it differs by exactly 0."
        for number in numbers[1:]
        if trial.pairs[number].identical
    ][:_MOST_SENTENCES]
    if capped := [number for number in trial.distinct if trial.summaries[number].truncated]:
        most = max(
            capped, key=lambda number: trial.summaries[number].truncated / trial.summaries[number].games
        )
        summary, others = trial.summaries[most], len(capped) - 1
        told = f"{_setting(trial, most)}, {phrases.truncation(summary.truncated, summary.games)}"
        more = f" So were some in {others} more." * bool(others)
        found.insert(0 if summary.stalled else len(found), told + more)
    return found
