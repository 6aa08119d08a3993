"""Names the face-up cards in a frame by finding and reading their corner indices."""

from dealerassist.camera.recogniser.reading import Corner, Point, Reading, Sighting

__all__ = ["Corner", "Point", "Reading", "Sighting"]
