"""Labelled images: reading them, fetching MNIST, and turning a drawing into one."""
