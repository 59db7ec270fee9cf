"""The state of the program, without pixels."""
