"""What turns drawing calls into pixels or files, and a system's input into events."""
