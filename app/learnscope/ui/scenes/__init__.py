"""Arrangements of views that fill the window."""
