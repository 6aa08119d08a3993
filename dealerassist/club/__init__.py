"""What an organiser needs around the hands: structure, clock, seating and prizes. No input or output but sheets."""
