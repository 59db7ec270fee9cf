"""Lessons: an experiment with a few pages, and the student's way through them."""
