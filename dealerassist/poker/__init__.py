"""The rules of one hand: cards, hand values, games, betting, pots and showdown. No input or output."""
