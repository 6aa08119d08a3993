"""What an organiser needs around the hands: structure, clock, seating and prizes. It writes nothing."""
