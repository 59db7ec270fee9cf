"""Pictures of a frame, which scenes arrange."""
