"""What Survive draws of itself."""

from ...charts.places import BoardCharts
from ...replay.picture import GamePicture
from .charts import places_chart, worth_chart
from .picture import Island

EXTRAS = (GamePicture(Island), BoardCharts(places_chart, worth_chart))
