"""What Gisborne draws of itself."""

from ...replay.picture import GamePicture
from .picture import Course

EXTRAS = (GamePicture(Course),)
