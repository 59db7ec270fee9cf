"""Controls: things to click, drag and type into."""
