"""Watch classifiers learn, one checkable step at a time."""

__version__ = "0.1.0"
