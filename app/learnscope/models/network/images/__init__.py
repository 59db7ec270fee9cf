"""What networks for images add: their settings, augmentation and voting."""
