"""A poker dealer's assistant. The command line is the supported interface; these modules are internal."""
