"""Speech: sentences are rendered to clips by one child process, cached, and played by another."""
