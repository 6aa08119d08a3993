"""The RFID shoe: readers, the serial link, registered decks, and the hidden cards of the hand in play."""
