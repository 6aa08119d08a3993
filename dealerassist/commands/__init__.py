"""The one way in: every command, how it is typed, and the entries that it comes to. No input or output."""
