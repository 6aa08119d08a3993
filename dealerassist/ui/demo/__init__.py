"""A guided practice hand, with a pretend shoe and camera whose bytes and frames go through the real code."""
