"""Each family of learners' own views. General code reaches them only through a `Family`."""
