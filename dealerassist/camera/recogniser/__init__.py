"""Names the face-up cards in a frame: networks find and read corner indices, and geometry pairs them into cards."""

from dealerassist.camera.recogniser.reading import Axes, Corner, Point, Reading, Sighting
from dealerassist.camera.recogniser.search import Recogniser

__all__ = ["Axes", "Corner", "Point", "Reading", "Recogniser", "Sighting"]
