"""The Convolution tab: one kernel walks over its input, with every number in sight."""
