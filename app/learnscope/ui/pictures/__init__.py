"""The scene, or one view of it, as a picture or an animation, with no window."""
