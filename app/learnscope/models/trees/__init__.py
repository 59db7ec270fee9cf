"""Decision trees, grown one split at a time, and forests of them."""
