"""The club and its season."""
