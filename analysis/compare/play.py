"""Plays a comparison: all variants on the same deals, then the fairest again on fresh ones."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Final

from ...sim.engine.game import Game
from ...sim.errors import InputError
from ...sim.play.match import Tallies
from ..inputs import PathLike, parse_precision, user_path
from ..inputs.arguments import Changes
from ..inputs.command_lines import command_for
from ..inputs.lineup import PolicyLike
from ..inputs.numbers import MAX_GAMES
from ..inputs.vary import Vary, read_axes
from ..runs.folder import in_manifest
from ..runs.interrupts import Interrupted
from ..runs.manifest import describe_match
from ..runs.matches import games_for_each, other_seed, read_match
from ..runs.reach import within_reach
from ..runs.schedule import SMALLEST_BLOCK
from ..runs.session import Session
from ..simulate.play import Amount
from ..statistics.sequential import FIRST_LOOK, USUAL_GAIN
from ..statistics.stopping import deals_for_precision, precise_enough
from ..train.lessons import workers_words
from .adapting import Adapting
from .effects import games_for_effects, measure_effects
from .result import Comparison
from .trial import Trial
from .variants import Variant, folder_name, read_sources, usual_variants, variants_of, vary_words

_CONFIRMING: Final = 2  # matches: the fairest and the baseline


def compare(
    game: str | Game,
    *,
    vary: Vary | None = None,
    variant: PathLike | Sequence[PathLike] | None = None,
    policies: PolicyLike | Sequence[PolicyLike] | None = None,
    players: int | str | None = None,
    games: float | str | None = None,
    precision: float | str | None = None,
    seed: int | str | None = None,
    fixed_seats: bool = False,
    preset: str | None = None,
    rules: PathLike | None = None,
    settings: Changes | None = None,
    out: PathLike | None = None,
    workers: int | str | None = None,
    cluster: str | None = None,
    adapt: bool = False,
    until_decided: bool = False,
    gain: float | str | None = None,
) -> Comparison:
    """Play a baseline and its variants on the same deals. The arguments are the command's options.

    `vary` is "KEY=A,B", a list of those, or a dict such as `{"players": [3, 4]}`. With neither `vary` nor
    `variant`, the variants are the game's presets and player counts. With `adapt`, the table is retrained
    under each variant first. With `until_decided`, it stops once it knows whether the one variant's subject
    is better, or short of `gain`.
    """
    baseline = read_match(game, policies, players, seed, fixed_seats, preset, rules, settings, out)
    axes, sources = read_axes(() if vary is None else vary), read_sources(variant)
    variants, notes = (
        (variants_of(baseline, axes, sources), []) if axes or sources else usual_variants(baseline)
    )
    if out is not None and not (axes or sources):
        variants = _as_begun(variants, user_path(out))
    if len(variants) == 1:
        raise InputError("there is nothing to compare with. Add --vary KEY=A,B or --variant FILE.")
    trial = Trial(variants)
    sought = _read_gain(trial, until_decided, gain, precision, adapt)
    matches = len(trial.distinct) + _CONFIRMING * trial.varies_table
    table = baseline.game, baseline.settings, baseline.players, baseline.lineup
    usual = within_reach(games_for_each(baseline.game, matches), *table, matches)
    amount = Amount.read(games, precision, MAX_GAMES if sought else usual)
    words = vary_words(axes, sources)
    if amount.precision is not None:
        words += ["--precision", str(amount.precision)]
    elif games is not None or not sought:
        words += ["--games", str(amount.games)]
    words += ["--until-decided", "--gain", str(sought)] * bool(sought)
    adapting = Adapting(baseline.game, variants, usual if precision else amount.games) if adapt else None
    identity = {
        "kind": "compare",
        "adapt": adapting and adapting.games_each,
        **describe_match(baseline),
        "variants": {each.name: describe_match(each.match) for each in variants[1:]},
    }
    with Session(workers=workers, cluster=cluster, out=out, identity=identity) as session:
        practice = adapting.games if adapting else 0
        if amount.precision is None and not sought:
            session.watcher.expect(practice + _games(trial, _deals(trial, amount.games), confirm=True))
        return play_comparison(
            session,
            adapting.variants(session) if adapting else variants,
            amount.games,
            precision=amount.precision,
            command=command_for("compare", baseline, *words, *["--adapt", *workers_words(session)] * adapt),
            notes=[*notes, adapting.note] if adapting else notes,
            played_before=practice,
            gain=sought,
        )


def _read_gain(trial: Trial, until_decided: bool, gain: Any, precision: Any, adapt: bool) -> float | None:
    """The gain that the sequential test looks for, if there is to be one."""
    if not until_decided:
        if gain is not None:
            raise InputError("--gain goes with --until-decided.")
        return None
    if precision is not None or adapt:
        raise InputError(f"--until-decided does not go with {'--adapt' if adapt else '--precision'}.")
    if len(trial.variants) > 2 or trial.varies_table:
        raise InputError(
            "--until-decided tests one policy against another. Give --vary policy=NEW or "
            "--vary policy.NAME=VALUE, with one value and no other variant."
        )
    if trial.pairs[1].identical:
        raise InputError(
            f"{trial.variants[1].name} is the same as the baseline, so there is nothing to test."
        )
    return USUAL_GAIN if gain is None else parse_precision(gain, "gain")


def _as_begun(usual: list[Variant], out: Path) -> list[Variant]:
    """A folder goes on without the presets that the game has gained since it was begun."""
    stored, presets = in_manifest(out, "variants"), usual[0].match.game.presets
    if not isinstance(stored, dict):
        return usual
    return [each for each in usual if each.name in stored or each.name not in presets]


def _deals(trial: Trial, games: int) -> int:
    return math.ceil(games / trial.rotations)


def _games(trial: Trial, deals: int, confirm: bool) -> int:
    """About how many are played in all."""
    again = _CONFIRMING * trial.variants[0].match.rotations if confirm and trial.varies_table else 0
    return deals * (trial.games_per_deal + again) + games_for_effects(list(trial.matches.values()), deals)


def _take_effects(session: Session, trial: Trial) -> None:
    """Not where games stall: one that did not end has no length, margin or half-time."""
    if (playable := trial.playable)[:1] == [0]:
        effects = measure_effects(session, "measures", [trial.matches[n] for n in playable], trial.deals)
        trial.take_effects(dict(zip(playable, effects, strict=True)))


def play_comparison(
    session: Session,
    variants: Sequence[Variant],
    games: int,
    *,
    confirm: bool = True,
    precision: float | None = None,
    command: str = "",
    notes: Sequence[str] = (),
    played_before: int = 0,
    gain: float | None = None,
) -> Comparison:
    """The first variant is the baseline, and all have one seed."""
    trial, fresh = Trial(variants, gain=gain), None

    def hear(block: list[Tallies]) -> bool:
        trial.add(block)
        if test := trial.test:
            session.watcher.expect(min(test.deals_expected(), _deals(trial, games)) * trial.games_per_deal)
            return test.outcome != "undecided"
        if precision is None:
            return False
        summaries = [trial.summaries[number] for number in trial.distinct]
        goals = [(summary.moments, summary.uncertain_shares, precision) for summary in summaries]
        deals = max(deals_for_precision(*goal) for goal in goals)
        session.watcher.expect(played_before + _games(trial, deals, confirm))
        return all(precise_enough(*goal) for goal in goals)

    try:
        matches = {folder_name(number): match for number, match in trial.matches.items()}
        first, is_open = FIRST_LOOK if gain else SMALLEST_BLOCK, bool(precision or gain)
        session.play(matches, _deals(trial, games), hear, open_ended=is_open, first_block=first)
        if confirm and (fairest := trial.fairest()) is not None:
            seed = other_seed(variants[0].match.seed, "fairest")
            again = {
                f"fresh-{folder_name(number)}": replace(
                    variants[number], match=replace(variants[number].match, seed=seed)
                )
                for number in sorted({0, fairest})
            }
            fresh = Trial(list(again.values()), trial.rotations)
            session.play({key: each.match for key, each in again.items()}, trial.deals, fresh.add)
        if not gain:
            _take_effects(session, trial)
    except Interrupted as interrupted:
        interrupted.partial = Comparison(trial, None, command, True, notes) if trial.deals else None
        raise
    return Comparison(trial, fresh, command, notes=notes)
