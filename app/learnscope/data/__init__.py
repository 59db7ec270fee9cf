"""Where samples come from: generators, tables, splits and feature encoding."""
