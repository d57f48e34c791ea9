"""How do I win? Searches for the best few tips, and then measures them on fresh deals."""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from typing import Final

from ...sim.engine.game import Game, find_game
from ...sim.engine.policy import Policy
from ...sim.engine.registry import extra
from ...sim.names import quoted
from ...sim.policies.playbook import book_of
from ...sim.policies.tips import Tips, headings_of
from ..inputs import PathLike
from ..inputs.arguments import Changes, read_player_counts, read_settings
from ..inputs.lineup import PolicyLike, told_apart
from ..inputs.playbook_files import named_for
from ..inputs.policy_files import origin_of
from ..inputs.tuned_files import as_read
from ..runs.folder import Folder
from ..runs.matches import read_seed
from ..runs.outputs import write_outputs
from ..runs.session import Session
from .brief import Brief, Several, read_brief, read_field
from .edits import TipList, conduct
from .file import PLAYBOOK_FILE, playbook_text
from .proof import Proof, Prover, games_to_prove
from .racing import Races
from .result import Chosen, Playbook
from .search import Search

_TRIAL_DEALS: Final = 10


def _grouped(game: Game, tips: TipList) -> TipList:
    """By when they apply, unless that would change the play."""
    headings = list(extra(game, Tips).headings(game))
    grouped = tuple(sorted(tips, key=lambda tip: headings.index(headings_of(game, tip)[0])))
    return grouped if conduct(game, grouped) == conduct(game, tips) else tips


def _find(session: Session, brief: Brief) -> Proof:
    field, watcher, tips = brief.field, session.watcher, brief.first_tips
    watcher.expect(brief.games + games_to_prove(brief.most, len(brief.rivals), brief.check_games))
    if brief.own:  # so that a fault shows at once, and in a game that `replay` can show
        field.measure(session, None, brief.own, brief.seed, _TRIAL_DEALS)
    races = Races(session, field, brief.seed)
    if brief.games:
        search = Search(
            field.game, [*brief.library.library.values(), *brief.own], races, brief.most, brief.seed
        )
        tips = search.run(tips, brief.games, brief.library.games, watcher.tell)
    watcher.tell("measuring on fresh deals")
    prover = Prover(session, field, races, brief.seed, brief.check_games)
    return prover.prove(_grouped(field.game, tips), brief.first_tips, brief.rivals)


def _keep(folder: Folder, chosen: Chosen) -> Policy:
    """Write the policy file, and give the policy that it holds."""
    game, tips = chosen.brief.field.game, chosen.proof.tips
    if unsaved := [tip for tip in tips if not (tip.strategy.built_in or origin_of(tip))]:
        warnings.warn(
            f"{quoted(unsaved[0].name)} is defined in no file, so {PLAYBOOK_FILE} cannot load it. "
            "Save it in one, and name that in its line.",
            stacklevel=4,
        )
    text = playbook_text(game, tips, folder.path, [chosen.strength, f"Made by: {chosen.brief.command}"])
    (file,) = write_outputs(folder, {PLAYBOOK_FILE: text}, ledger=".playbook.json")
    return as_read(file, named_for(file, book_of(game, tips, file.resolve())))


def playbook(
    game: str | Game,
    *,
    tips: int | str | None = None,
    start: PolicyLike | None = None,
    add: Several | None = None,
    pool: Several | None = None,
    players: int | str | Sequence[int] | None = None,
    games: float | str | None = None,
    seed: int | str | None = None,
    preset: str | None = None,
    rules: PathLike | None = None,
    settings: Changes | None = None,
    out: PathLike | None = None,
    workers: int | str | None = None,
    cluster: str | None = None,
) -> Playbook:
    """Search for the few tips that win most, and measure each one's worth on fresh deals.

    It starts from the shipped playbook; `start="none"` starts from nothing, and `games=0` only measures the
    start. With `out`, the folder gets the card, `playbook.html`, and `playbook.toml`, which `policies` takes.
    """
    found = find_game(game)
    resolved = read_settings(found, preset, rules, settings)
    field = read_field(found, resolved, pool, read_player_counts(resolved, players))
    brief = read_brief(field, tips, start, add, games, read_seed(seed, out))
    signed = (found, resolved, field.counts[0], told_apart([*field.pool, *brief.own]))
    with Session(
        workers=workers, cluster=cluster, out=out, identity=brief.identity, signed=signed
    ) as session:
        chosen = Chosen(brief, _find(session, brief))
        return Playbook(
            chosen, _keep(session.folder, chosen) if session.folder else book_of(found, chosen.proof.tips)
        )
