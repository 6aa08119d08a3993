"""Reads the board and the tabled hands from a camera. No frame is ever stored."""
