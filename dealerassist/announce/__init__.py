"""What to say, and the wording. No input or output."""
