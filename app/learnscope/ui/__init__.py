"""The interface: what is drawn, and what input does."""
