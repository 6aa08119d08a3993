"""What each clause of a spoken phrase comes to at this table, as typed commands."""
