"""Learners whose boundary is a straight line. Read `rules`, then `steps` and `loop`."""
