"""Views of networks on images."""
