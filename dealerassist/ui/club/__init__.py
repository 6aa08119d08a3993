"""The organiser's pages: set-up, clock, players, prizes, rules and history."""
