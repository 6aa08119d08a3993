"""What is kept on disk: the journal, the settings, exports and backups."""
