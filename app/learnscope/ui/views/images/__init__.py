"""Views of a learner that works on images."""
