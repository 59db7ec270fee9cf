"""Sweeps: the same experiment over several settings and seeds, with a row for each run."""
