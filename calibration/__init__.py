"""Builds the card recogniser from synthetic scenes, and scores it. Run `python -m calibration --help`."""
