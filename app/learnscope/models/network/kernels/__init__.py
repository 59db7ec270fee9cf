"""The machinery beneath the mathematics: memory layouts, vector registers and threads."""
