"""What Gisborne draws of itself."""

from ...play.controls import GameControls
from ...play.editor import GameEditor
from ...replay.picture import GamePicture
from .controls import Hand
from .editor import CourseEditor
from .picture import Course

EXTRAS = (
    GamePicture(lambda story: Course(story.state.space_count)),
    GameControls(Hand),
    GameEditor(CourseEditor),
)
