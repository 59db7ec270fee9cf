"""The machinery beneath `rules` and `loop`. It makes them quick, and holds no learning rule."""
