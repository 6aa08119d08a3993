"""The child processes. Speech engines and sound drivers can hang or crash, so neither is loaded into the app."""
