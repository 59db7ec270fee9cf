"""Panels that open over the scene."""
