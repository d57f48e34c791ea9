"""The public experiments. They live here because `out` gets charts, which `analysis` does not draw.

Each is `exporting(analysis function, its charts)`, and the package's `__init__` finds it here.
"""

from .analysis.compare.play import compare as _compare
from .analysis.tournament.play import tournament as _tournament
from .analysis.worth.play import worth as _worth
from .reports.charts.comparison import comparison_charts
from .reports.charts.tournament import tournament_charts
from .reports.charts.worth import worth_charts
from .reports.export import exporting

compare = exporting(_compare, comparison_charts)
tournament = exporting(_tournament, tournament_charts)
worth = exporting(_worth, worth_charts)
