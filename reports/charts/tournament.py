"""The charts of a tournament."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

import numpy as np

from ...analysis.phrases import plain_percent
from ...analysis.result import basis_of
from ...analysis.statistics.estimate import Estimate
from ...analysis.tournament.result import Tournament
from ...analysis.tournament.standings import Standings
from ...sim.words import listed
from .chart import LINE, SMALL, Chart, wrapped
from .colours import GAIN, INK, LOSS, MUTED, policy_colour
from .estimates import Row, estimates_chart

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MOST_IN_MATRIX: Final = 12
_UNSETTLED: Final = 0.5  # the width of an interval that says little about a share
_LABEL_WIDTH: Final = 1.45  # inches
_PALE: Final = 0.62  # of a full colour, so that dark text reads on every cell


def _row(found: Standings, policy: int, figure: Estimate) -> Row:
    return Row(found.labels[policy], figure, policy_colour(found.game, found.labels[policy]))


def ranking_chart(tournament: Tournament, name: str = "ranking") -> Chart:
    found = basis_of(tournament)
    first, *rivals = found.leaders
    title = f"{found.labels[first]} is the strongest at mixed tables"
    if rivals:
        others = found.named(rivals) if len(rivals) <= 2 else f"{len(rivals)} others"
        title = f"{found.labels[first]} leads at mixed tables, but not surely ahead of {others}"
    rows = [_row(found, policy, found.win_shares[policy]) for policy in found.ranking]
    return estimates_chart(
        name, title, rows, tournament.ratings, axis="Win share (%)", par=found.invasion.par
    )


def mix_chart(tournament: Tournament, name: str = "equilibrium") -> Chart:
    found = basis_of(tournament)
    main = [
        f"{part.estimate:.0%} {found.labels[policy]}" for policy, part in found.mix if part.estimate >= 0.05
    ]
    title = f"Players who drift toward what wins settle on {listed(main)}"
    if any(part.high - part.low > _UNSETTLED for _, part in found.mix):
        title = f"These games are too few to say where players settle; the best guess is {listed(main)}"
    return estimates_chart(
        name,
        title,
        [_row(found, policy, part) for policy, part in found.mix],
        tournament.equilibrium,
        axis="Share of players (%)",
        note=f"Among the {len(found.strongest)} strongest strategies. Lines are 95% intervals.",
    )


def invasion_chart(tournament: Tournament, name: str = "invasion") -> Chart:
    found, invasion = basis_of(tournament), basis_of(tournament).invasion
    shown, par = found.ranking[:_MOST_IN_MATRIX], invasion.par
    labels = [
        wrapped(f"{rank}. {found.labels[each]}", _LABEL_WIDTH) for rank, each in enumerate(shown, start=1)
    ]
    shares = np.array([[invasion.shares[one][other].estimate for other in shown] for one in shown])

    def paint(figure: Figure) -> None:
        from matplotlib.colors import LinearSegmentedColormap, TwoSlopeNorm, to_rgb

        loss, gain = (1 - _PALE * (1 - np.array(to_rgb(colour))) for colour in (LOSS, GAIN))
        shades = LinearSegmentedColormap.from_list("par", [tuple(loss), "white", tuple(gain)])
        axes, places = figure.subplots(), np.arange(len(shown))
        scale = TwoSlopeNorm(par, 0, max(2 * par, shares.max()))
        axes.pcolormesh(places, places, shares, cmap=shades, norm=scale, edgecolors="white", linewidth=1)
        for (row, column), share in np.ndenumerate(shares):
            axes.text(
                column,
                row,
                f"{share * 100:.0f}" if row != column else "\u00b7",
                ha="center",
                va="center",
                size=SMALL,
                color=INK if row != column else MUTED,
                weight="bold" if invasion.beats(shown[row], shown[column]) else "normal",
            )
        axes.invert_yaxis()
        axes.set_yticks(places, labels)
        axes.set_xticks(places, [str(place + 1) for place in places])
        axes.tick_params(length=0, labeltop=True, labelbottom=False, labelcolor=INK)
        axes.set_xlabel("Alone at a table of number")
        axes.xaxis.set_label_position("top")
        axes.spines[:].set_visible(False)

    cycles = invasion.cycles()
    title = f"A cycle: {found.about_cycle(cycles[0])}" if cycles else found.about_dominance().rstrip(".")
    cut = f" Only the {len(shown)} strongest are shown." * (len(shown) < len(found.labels))
    note = (
        f"Each cell is the win share (%) of the row's strategy, "
        f"to within {found.invasion_margin * 100:.1f} points. "
        f"Blue is above par ({plain_percent(par)}) and orange below. Bold: the row beats the column.{cut}"
    )
    alt = f"A grid of each strategy's win share alone at a table of each other. {found.about_challenger()}"
    row_height = 0.12 + LINE * max(len(label.split("\n")) for label in labels)
    return Chart(name, title, alt, tournament.invasion, paint, 0.6 + row_height * len(shown), note)


def tournament_charts(tournament: Tournament) -> list[Chart]:
    return [ranking_chart(tournament), invasion_chart(tournament), mix_chart(tournament)]
