"""Learners whose boundary is a straight line. Start reading at `rules`."""
