"""A player, in a chair and in the books."""
