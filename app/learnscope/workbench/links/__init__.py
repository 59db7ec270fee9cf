"""Links: a run, and what the window shows of it, in the part of an address after the #."""
