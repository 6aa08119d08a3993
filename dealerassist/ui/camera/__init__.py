"""Setting up the camera, and checking a deck under it. All of it is locked during a hand."""
