"""The table screen, where the dealer spends the evening."""
