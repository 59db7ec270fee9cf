"""Reading people's own tables."""
