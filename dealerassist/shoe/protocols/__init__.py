"""One driver for each kind of reader: bytes in, tags and commands out, with no input or output of their own."""
