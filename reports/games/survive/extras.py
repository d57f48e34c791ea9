"""What Survive draws of itself."""

from ...charts.places import BoardCharts
from ...play.controls import GameControls
from ...play.editor import GameEditor
from ...replay.picture import GamePicture
from .charts import places_chart, worth_chart
from .controls import Pieces
from .editor import IslandEditor
from .picture import Island

EXTRAS = (
    GamePicture(lambda story: Island(story.match.settings)),
    BoardCharts(places_chart, worth_chart),
    GameControls(Pieces),
    GameEditor(IslandEditor),
)
