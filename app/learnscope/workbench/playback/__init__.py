"""Playing runs on their own thread, and the frames that the window shows of them."""
