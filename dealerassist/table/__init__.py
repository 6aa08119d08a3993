"""The rules of one evening: seats, button, stakes, entries and corrections. No input or output."""
