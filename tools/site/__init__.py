"""Builds the static site: the same program, for a browser."""
