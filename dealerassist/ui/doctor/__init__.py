"""The Voice page and the Checks page."""
