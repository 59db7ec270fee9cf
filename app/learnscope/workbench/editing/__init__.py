"""The open runs, and every undoable change to them."""
