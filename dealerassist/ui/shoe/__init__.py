"""The shoe's pages: its reader, its mode, and the deck tools."""
