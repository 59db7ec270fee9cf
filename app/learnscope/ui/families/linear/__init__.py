"""Views of linear learners."""
